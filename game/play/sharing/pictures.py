"""The pictures of boards that go with links."""

from functools import lru_cache
from io import BytesIO

from game import Board, slow


def png(board: Board, headline: str) -> bytes:
    return slow.run(_drawn, board, headline)


@lru_cache(maxsize=32)
def _drawn(board: Board, headline: str) -> bytes:
    from game.drawing import draw_preview  # here, so that workers are spared Pillow's memory

    file = BytesIO()
    draw_preview(board, headline).save(file, "PNG")
    return file.getvalue()
