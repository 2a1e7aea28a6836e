//! `dufresne completions`, `dufresne man` and `--version`

use crate::sandbox::{Sandbox, run};

#[test]
fn the_program_describes_itself_to_shells_and_to_man() {
    run(&["--version"]).exits(0).prints(env!("CARGO_PKG_VERSION"));
    for shell in ["bash", "zsh", "fish", "powershell"] {
        run(&["completions", shell]).exits(0).prints("rules-of-play");
    }
    let sandbox = Sandbox::new();
    sandbox.run(&["man"]).exits(0).prints(".SH SYNOPSIS");
    sandbox.run_line("man -o pages").exits(0);
    assert!(sandbox.read("pages/dufresne-tables-build.1").contains("KRBvKR"));
}
