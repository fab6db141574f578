"""The pictures that chat programs show beside our links."""

from functools import lru_cache
from io import BytesIO

from flask import request

from game import Board
from game.play.sharing import replays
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


@routes.get("/preview.png")
def home() -> Png:
    """The picture for a link to the home page."""
    return Png(_drawn(_HOME_BOARD, "2048"), headers=_HEADERS)


@routes.get("/replays/<token>/preview.png")
def shared_game(token: str) -> Png:
    """A picture of a shared game's final board and score."""
    game = replays.shared(current.visit(), token).game
    return Png(_drawn(game.position.board, f"{game.line.score:,}"), headers=_HEADERS)


@lru_cache(maxsize=32)
def _drawn(board: Board, headline: str) -> bytes:
    """Only a cache miss gets here, so only misses count toward the rate limit."""
    current.parts().limits.count_picture(request.remote_addr or "")
    from game.drawing import draw_preview  # a worker that never draws is spared Pillow's memory

    file = BytesIO()
    draw_preview(board, headline).save(file, "PNG")
    return file.getvalue()
