"""Renews the README's picture, from the redline of the two leases among the examples."""

import argparse
import os
import shutil
import subprocess
from pathlib import Path

from playwright.sync_api import sync_playwright

ROOT = Path(__file__).resolve().parents[1]
WIDTH = 1180


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", nargs="?", type=Path, default=ROOT / "target/release/predalign")
    command = [str(parser.parse_args().program.resolve()), "diff", "lease-old.md", "lease-new.md", "--format=html"]
    report = subprocess.check_output(command, cwd=ROOT / "examples", encoding="utf-8")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which(os.environ.get("CHROMIUM", "chromium")),
            args=["--host-resolver-rules=MAP * ~NOTFOUND"],
        )
        page = browser.new_page(viewport={"width": WIDTH, "height": 520})
        page.set_content(report)
        end = page.locator(".sheet h3:visible", has_text="4. Access").evaluate("own => own.getBoundingClientRect().top")
        page.screenshot(
            path=ROOT / "docs/report.png", full_page=True, clip={"x": 0, "y": 0, "width": WIDTH, "height": end}
        )


if __name__ == "__main__":
    main()
