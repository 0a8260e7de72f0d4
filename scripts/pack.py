"""Tries a built command on the examples, and packs it for a release, with its licences and those examples."""

import argparse
import json
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
NOTICES = ("README.md", "LICENSE-MIT", "LICENSE-APACHE", "crates/predalign-models/NOTICE.md")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the folder that has the command, such as target/release")
    parser.add_argument("--target", required=True, help="the platform's name in Rust, such as x86_64-apple-darwin")
    parser.add_argument("--out", type=Path, default=ROOT / "dist")
    given = parser.parse_args()
    is_windows = "windows" in given.target
    program = given.build.resolve() / ("predalign.exe" if is_windows else "predalign")
    if not program.is_file():
        parser.error(f"there is no {program}")
    version = subprocess.check_output([program, "--version"], text=True).split()[-1]
    if os.environ.get("GITHUB_REF_TYPE") == "tag" and (tag := os.environ["GITHUB_REF_NAME"]) != f"v{version}":
        raise SystemExit(f"the tag is {tag}, but Cargo.toml has the version {version}")
    printed = subprocess.check_output([program, "diff", "a.txt", "b.txt", "--format=jsonl"], cwd=ROOT / "examples")
    if not json.loads(printed)["conflicts"]:
        raise SystemExit(f"{program} finds no conflict between the examples, so its models do not work here")
    name = f"predalign-{version}-{given.target}"
    with tempfile.TemporaryDirectory() as scratch:
        for folder in ("docs", "examples"):
            shutil.copytree(ROOT / folder, Path(scratch, name, folder))
        for file in (program, *(ROOT / notice for notice in NOTICES)):
            shutil.copy(file, Path(scratch, name))
        print(shutil.make_archive(str(given.out.resolve() / name), "zip" if is_windows else "gztar", scratch, name))


if __name__ == "__main__":
    main()
