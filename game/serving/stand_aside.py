"""How a request that is about to wait gives up its place among the threads that serve moves."""

from wsgiref.types import WSGIEnvironment

#: Our server puts a function under this key. Other servers have no such thing.
STAND_ASIDE = "twenty48.stand_aside"


def stand_aside(environ: WSGIEnvironment) -> None:
    """Have another thread take over from this one, which ends with its request."""
    if start_substitute := environ.pop(STAND_ASIDE, None):
        start_substitute()
