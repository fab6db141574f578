"""The page that people play on."""

from flask import Response, request

from game.store.errors import Unavailable
from game.web import answers, current
from game.web.pages import render
from game.web.views import Routes

routes = Routes("page")


@routes.get("/")
def index() -> Response:
    """The page, with the current state in it. With `?cached` it holds nothing of a player's."""
    if "cached" in request.args:
        return render("index.html", {"cached": True, "away": True})
    try:
        player = current.caller().player
    except Unavailable:
        return render("index.html", {"away": True})  # the page asks for the state until it gets it
    if player.profile:
        return render("index.html", {"state": answers.state(player.profile)})
    session = current.session()
    had_a_game = not player.is_new or session.lost
    return render("index.html", {"lost": had_a_game, "signed_out": session.signed_out})
