"""Putting the application together."""

from pathlib import Path

from flask import Flask, request

from game.serving.assets import Assets
from game.serving.durability import with_sync
from game.serving.middleware import with_request_checks
from game.serving.security_headers import with_security_headers
from game.web import cookies, csrf, current, errors
from game.web.application import Application
from game.web.languages import Languages
from game.web.pages import Pages
from game.web.rate_limits import RateLimits
from game.web.routes import BLUEPRINTS
from game.web.session import SessionStore
from game.web.settings import Settings

_PACKAGE = Path(__file__).parents[1]
#: An installed package holds the templates and static files; a checkout has them beside it.
ROOT = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent


def create_app(settings: Settings | None = None, *, upgrade: bool = True) -> Flask:
    """The application, with its database created or upgraded unless told otherwise."""
    settings = settings or Settings.from_environment()
    database = settings.open_database(upgrade=upgrade)

    app = Application(__name__, static_folder=None, template_folder=ROOT / "templates")
    app.config.update(SESSION_COOKIE_NAME=cookies.SESSION)
    app.url_map.merge_slashes = False
    app.session_interface = SessionStore(app, database)
    app.extensions["twenty48"] = current.Parts(database, RateLimits(settings.rate_limit))
    errors.install(app)
    for blueprint in BLUEPRINTS:
        app.register_blueprint(blueprint)

    @app.before_request
    def admit() -> None:
        csrf.check(request._get_current_object())  # type: ignore[attr-defined]
        current.count_request()

    languages = Languages(ROOT / "static/locales")
    routed = with_sync(with_security_headers(app.wsgi_app), database.sync)
    assets = Assets(ROOT / "static", languages.files(), routed)
    Pages(app, ROOT / "static", assets, languages)
    app.extensions["assets"] = assets  # the ASGI adapter serves these without a thread
    app.extensions["sync"] = database.sync  # and calls this once for many answers
    app.wsgi_app = with_request_checks(assets, settings.proxies)  # type: ignore[assignment]
    return app
