"""Fails if the Rust files of a crate, or its top modules, import each other in a circle. Tests are left out."""

import re
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

Module = tuple[str, ...]
CRATES = Path(__file__).resolve().parents[1] / "crates"
USE = re.compile(r"^\s*(pub\S*(?: crate\S*)? )?use ([^;]+);", re.MULTILINE)


def paths(tree: str) -> Iterator[Module]:
    """The paths of a `use` tree such as `a::{b, c::{d, e}}`."""
    prefixes: list[Module] = [()]
    path: Module = ()
    for token in [*re.findall(r"\w+|[{},]", re.sub(r" as \w+", "", tree)), ","]:
        if token == "{":
            prefixes.append(prefixes[-1] + path)
        elif token not in ",}":
            path += (token,)
            continue
        elif path:
            yield prefixes[-1] + path
        if token == "}":
            prefixes.pop()
        path = ()


class Crate:
    def __init__(self, source: Path) -> None:
        self.code: dict[Module, str] = {}
        for file in source.rglob("*.rs"):
            module = tuple(
                part for part in file.relative_to(source).with_suffix("").parts if part not in ("mod", "lib")
            )
            code = re.split(r"#\[cfg\(test\)\]\s*(?:mod \w+ \{|pub\S* fn)", file.read_text())[0]
            if module[-1:] != ("tests",):
                self.code[module] = re.sub(r"//.*", "", code)

    def home(self, module: Module, path: Module) -> Module | None:
        """The file that defines what a path names, or None if another crate does."""
        if path[0] not in ("crate", "super", "self") and (*module, path[0]) not in self.code:
            return None
        for at, name in enumerate(path):
            if name in ("crate", "super", "self"):
                module = {"crate": (), "super": module[:-1], "self": module}[name]
            elif (*module, name) in self.code:
                module = (*module, name)
            else:
                exported = [it for public, tree in USE.findall(self.code[module]) if public for it in paths(tree)]
                return next((self.home(module, it + path[at + 1 :]) for it in exported if it[-1] == name), module)
        return module

    def imports(self, module: Module) -> set[Module]:
        code = self.code[module]
        used = [path for public, tree in USE.findall(code) if not public for path in paths(tree)]
        used += [tuple(found.split("::")) for found in re.findall(r"(?<![\w:(])\w+(?:::\w+)+", USE.sub("", code))]
        homes = (self.home(module, path) for path in used)
        return {home for home in homes if home is not None and home != module}


def circles(source: Path) -> Iterator[str]:
    crate = Crate(source)
    files = {module: crate.imports(module) for module in crate.code}
    tops: dict[Module, set[Module]] = {}
    for module, imported in files.items():
        tops.setdefault(module[:1], set()).update(other[:1] for other in imported if other[:1] != module[:1])
    for graph in (files, tops):
        try:
            TopologicalSorter(graph).prepare()
        except CycleError as error:
            yield f"{source.parent.name}: " + " <- ".join("::".join(module) or "lib" for module in error.args[1])


if __name__ == "__main__":
    if found := [circle for source in sorted(CRATES.glob("*/src")) for circle in circles(source)]:
        raise SystemExit("imports go in a circle:\n" + "\n".join(found))
