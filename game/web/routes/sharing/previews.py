"""The pictures that chat programs show beside our links."""

from game import Board
from game.play.sharing import pictures, replays
from game.web import current
from game.web.views import Png, Routes

routes = Routes("previews")

_HOME_BOARD = Board.from_rows(
    [[0, 0, 2, 0], [0, 2, 4, 8], [128, 64, 32, 16], [256, 512, 1024, 2048]]
)
_HEADERS = {
    # An hour, because a cache goes on showing the picture of a deleted link for this long.
    "Cache-Control": "public, max-age=3600",
    "Cross-Origin-Resource-Policy": "cross-origin",
}


@routes.get("/preview.png", slow=True)
def home() -> Png:
    """The picture for a link to the home page."""
    return Png(pictures.png(_HOME_BOARD, "2048"), headers=_HEADERS)


@routes.get("/replays/<token>/preview.png", slow=True)
def shared_game(token: str) -> Png:
    """A picture of a shared game's final board and score."""
    game = replays.shared(current.caller(), token).game
    return Png(pictures.png(game.position.board, f"{game.score:,}"), headers=_HEADERS)
