"""Proving that each script and style sheet, as served, means what its source means.

esbuild, which does parse, prints both in one form; the two must be equal. Needs `npm ci`.
"""

import difflib
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from flask import Flask
from werkzeug.test import Client

from game.serving.assets import Assets
from harness.server import ROOT

_ESBUILD = ROOT / "node_modules/.bin/esbuild"
# esbuild leaves these spaces in custom properties. The group keeps strings as they are.
_IDLE_CSS_SPACE = re.compile(r'("[^"]*")|(?<=[:,(])\s+|\s+(?=\))')


def _reprinted(path: Path) -> list[str]:
    """With the sheets that it imports, and without comments or the author's spacing."""
    is_css = path.suffix == ".css"
    options = ["--bundle", "--minify"] if is_css else ["--minify-whitespace", "--tsconfig-raw={}"]
    command = [str(_ESBUILD), str(path), *options, "--log-level=error"]
    text = subprocess.check_output(command, encoding="utf-8")
    return (_IDLE_CSS_SPACE.sub(r"\1", text) if is_css else text).split(";")


def changes(folder: Path) -> dict[str, list[str]]:
    """The statements that differ, for each file that has any."""
    assets = Assets(folder, Flask(__name__))
    found = {}
    with tempfile.TemporaryDirectory() as scratch:
        for source in [*folder.rglob("*.js"), *folder.rglob("*.css")]:
            name = source.relative_to(folder).as_posix()
            served = Path(scratch, source.name)
            served.write_bytes(Client(assets).get(f"/{assets.address(name)}").data)
            compared = difflib.ndiff(_reprinted(source), _reprinted(served))
            if lines := [line for line in compared if line.startswith(("-", "+"))]:
                found[name] = lines
    return found


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "nested.js").write_text("console.log(`a${b ? ` · ${c}` : ''}`);")
        if not changes(Path(folder)):
            sys.exit("A nested template literal came through unchanged: is this check blind?")
    if found := changes(ROOT / "static"):
        for name, lines in found.items():
            print(name, *lines, sep="\n")
        sys.exit("Minifying changed these. The usual cause is a template literal inside another.")


if __name__ == "__main__":
    main()
