name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-22.04, name: linux-x86_64 }
          - { os: macos-14, name: macos-arm64 }
          - { os: windows-2022, name: windows-x86_64 }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    env:
      PACKAGE: dufresne-${{ matrix.name }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable --no-self-update && rustup default stable
      - run: cargo test --locked
      - run: cargo install --path . --locked --root "$PACKAGE" --no-track
      - name: Add the manual and the completions
        run: |
          cp -r README.md LICENSE-APACHE LICENSE-MIT docs "$PACKAGE"
          "$PACKAGE/bin/dufresne" man -o "$PACKAGE/man"
          mkdir "$PACKAGE/completions"
          for shell in bash fish powershell zsh; do
            "$PACKAGE/bin/dufresne" completions "$shell" > "$PACKAGE/completions/$shell"
          done
      - run: tests/installed "$PACKAGE/bin/dufresne"
      - run: tar czf "$PACKAGE.tar.gz" "$PACKAGE"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ env.PACKAGE }}
          path: ${{ env.PACKAGE }}.tar.gz

  publish:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-22.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: sha256sum ./*.tar.gz > SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --generate-notes ./*.tar.gz SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
