"""The Flask application."""

from game.web.factory import create_app
from game.web.settings import Settings

__all__ = ["Settings", "create_app"]
