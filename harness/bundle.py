"""Whether static/dist was built from the present sources. Telling needs no Node."""

from hashlib import sha256
from pathlib import Path

from harness.server import ROOT


def check_bundle(static: Path = ROOT / "static") -> None:
    """The digest is the one that scripts/build.js writes."""
    sources = [*static.glob("js/**/*"), *static.glob("css/**/*")]
    names = [one.relative_to(static).as_posix() for one in sources if one.suffix in (".js", ".css")]
    digest = sha256()
    for name in sorted(names):
        digest.update(name.encode() + (static / name).read_bytes())
    if digest.hexdigest() != (static / "dist/sources.sha256").read_text().strip():
        raise RuntimeError("static/dist is older than its sources. Run `npm run build`.")
