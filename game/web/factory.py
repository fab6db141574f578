"""Putting the application together."""

from pathlib import Path

from flask import Flask

from game.store.migrate import migrate
from game.web import errors
from game.web.assets import Assets
from game.web.pages import Pages
from game.web.routes import page, play, service
from game.web.session import COOKIE, SessionStore
from game.web.settings import Settings

_PACKAGE = Path(__file__).parents[1]
#: An installed package holds the templates and static files; a checkout has them beside it.
ROOT = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent


def create_app(settings: Settings | None = None) -> Flask:
    """The application, with its database created or upgraded."""
    settings = settings or Settings.from_environment()
    database = settings.open_database()
    migrate(database)
    database.close()  # a server may fork after this, and connections must not be shared

    app = Flask(__name__, static_folder=None, template_folder=ROOT / "templates")
    app.config.update(SESSION_COOKIE_NAME=COOKIE, MAX_CONTENT_LENGTH=64 * 1024)
    app.url_map.merge_slashes = False
    app.session_interface = SessionStore(app, database)
    errors.install(app)
    for module in (page, play, service):
        app.register_blueprint(module.routes)

    app.wsgi_app = assets = Assets(ROOT / "static", app.wsgi_app)  # type: ignore[method-assign]
    Pages(app, ROOT / "static", assets)
    return app
