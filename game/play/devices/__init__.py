"""One player in several browsers."""
