"""The page that people play on."""

from flask import Blueprint, Response

from game.store.errors import Unavailable
from game.web import answers
from game.web.openapi import describe
from game.web.pages import render
from game.web.session import current_session

routes = Blueprint("page", __name__)


@routes.get("/")
@describe(str)
def index() -> Response:
    """The page, with the current state in it."""
    session = current_session()
    try:
        player = session.row.player
    except Unavailable:
        boot: dict[str, object] = {"away": True}  # the page asks for the state until it gets it
    else:
        lost = session.unknown_cookie or session.row.version > 0
        boot = {"state": answers.state(player)} if player else {"lost": lost}
    return render("index.html", boot)
