"""Checks the layout that `docs/internals/architecture.md` promises.

A crate depends only on those of its own group and of the groups before it, and the files of the
crates that are listed here import each other in no circle.
"""

import json
import re
import subprocess
import sys
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
GROUPS = ["rules", "search", "books", "app"]
WITHOUT_CIRCLES = ["books/model", "books/prose", "app/play", "app/actions", "app/server"]

Module = tuple[str, ...]


def paths(tree: str) -> list[Module]:
    """The paths of a `use` tree such as `a::{b, c::d}`."""
    found: list[Module] = []
    prefixes: list[Module] = [()]
    path: Module = ()
    for token in re.findall(r"\w+|[{},*]", re.sub(r" as \w+", "", tree) + ","):
        if token == "{":
            prefixes.append(prefixes[-1] + path)
        elif token in ",}":
            found += [prefixes[-1] + path] if path else []
            prefixes = prefixes[:-1] if token == "}" else prefixes
        path = () if token in "{}," else (*path, token)
    return found


def absolute(module: Module, path: Module) -> Module | None:
    bases = {"crate": (), "self": module, "super": module[:-1]}
    return bases[path[0]] + path[1:] if path[0] in bases else None


def imports(crate: Path) -> dict[Module, set[Module]]:
    """For each file, the files that define what it names."""
    named: dict[Module, list[Module]] = {}
    exports: dict[Module, Module] = {}
    for file in (crate / "src").rglob("*.rs"):
        parts = file.relative_to(crate / "src").with_suffix("").parts
        module = parts[:-1] if parts[-1] in ("lib", "mod") else parts
        code = re.sub(r"//.*", "", file.read_text().split("#[cfg(test)]")[0])
        named[module] = []
        for public, tree in re.findall(r"^ *(pub\S* )?use ([^;]+);", code, re.MULTILINE):
            own = [it for path in paths(tree) if (it := absolute(module, path))]
            if public:
                exports |= {(*module, it[-1]): it for it in own}
            else:
                named[module] += own
        inline = re.findall(r"\b(?:crate|super)(?:::\w+)+", re.sub(r"\buse [^;]+;", "", code))
        named[module] += [it for path in inline if (it := absolute(module, paths(path)[0]))]

    def home(path: Module) -> Module:
        while path not in named:
            path = exports.get(path, path[:-1])
        return path

    return {module: {home(it) for it in own} - {module} for module, own in named.items()}


def rank(path: str) -> int:
    """Of the group that a crate's folder is in. The program itself comes last."""
    group = Path(path).parent.name
    return GROUPS.index(group) if Path(path) != ROOT else len(GROUPS)


def main() -> None:
    for crate in WITHOUT_CIRCLES:
        try:
            TopologicalSorter(imports(ROOT / "crates" / crate)).prepare()
        except CycleError as error:
            sys.exit(f"{crate} has a circle: {' <- '.join('::'.join(it) for it in error.args[1])}")
    command = ["cargo", "metadata", "--no-deps", "--format-version=1"]
    for package in json.loads(subprocess.check_output(command, cwd=ROOT))["packages"]:
        own = rank(str(Path(package["manifest_path"]).parent))
        for it in package["dependencies"]:
            if "path" in it and it["kind"] != "dev" and rank(it["path"]) > own:
                sys.exit(f"{package['name']} depends on {it['name']}")


if __name__ == "__main__":
    main()
