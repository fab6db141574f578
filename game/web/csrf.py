"""Protection from cross-site request forgery: changes from other sites are refused."""

import logging

from flask import Request, current_app

from game.web.errors import CrossSite

log = logging.getLogger(__name__)

_REFUSAL = "Changes must come from this site's own pages, or carry no Origin."
_ADVICE = "If that is this site, its proxy must pass on Page-Origin, or Host with its port."


def check(request: Request) -> None:
    """Browsers name the sender in one of two headers. Other programs send neither, and pass."""
    if request.method in ("GET", "HEAD", "OPTIONS"):
        return
    if site := request.environ.get("HTTP_SEC_FETCH_SITE"):
        if site not in ("same-origin", "none"):
            raise CrossSite(_REFUSAL)
    elif (origin := request.environ.get("HTTP_ORIGIN")) is not None:
        ours = f"{request.scheme}://{request.host}"
        if origin.lower() != ours.lower():
            _log_once(origin, ours)
            raise CrossSite(f"{_REFUSAL} This came from {origin[:80]!r}. {_ADVICE}")


def _log_once(origin: str, ours: str) -> None:
    """Visitors cause this line, and must not be able to fill the log."""
    if not current_app.extensions.get("csrf_logged"):
        current_app.extensions["csrf_logged"] = True
        log.warning("refused a change from %.80r, sent to %s. %s", origin, ours, _ADVICE)
