"""Protection from cross-site request forgery: changes from other sites are refused."""

from flask import Request

from game.web.errors import CrossSite


def check(request: Request) -> None:
    if request.method not in ("GET", "HEAD", "OPTIONS") and _from_elsewhere(request):
        raise CrossSite("Changes must come from this site's own pages, or carry no Origin.")


def _from_elsewhere(request: Request) -> bool:
    """Browsers say so in one of two headers. Other programs send neither, and pass."""
    if site := request.environ.get("HTTP_SEC_FETCH_SITE"):
        return site not in ("same-origin", "none")
    origin: str | None = request.environ.get("HTTP_ORIGIN")
    return origin is not None and origin.lower() != f"{request.scheme}://{request.host}".lower()
