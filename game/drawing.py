"""Pictures of a board, in the page's light colours. The font is the one that comes with Pillow."""

from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from game import Board

# A test holds these colours equal to those in static/css.
PAPER, SOFT, TRAY, HOLLOW = "#fbf6ee", "#f1e8da", "#e2d5c3", "#d5c5af"
INK, GOLD = "#2b1d14", "#ffc921"
_WHITE, _PALE_GOLD, _NEAR_BLACK = "#ffffff", "#ffe08a", "#241a12"
_FACES = {
    2: "#fdfaf4",
    4: "#f8e3c1",
    8: "#febe77",
    16: "#fc8f4c",
    32: "#ec584c",
    64: "#cd2a66",
    128: "#9f2685",
    256: "#682b9c",
    512: "#2d2a7d",
    1024: "#092142",
    2048: GOLD,
    4096: "#8a4300",
    8192: "#4a0d18",
    16384: "#861a6b",
    32768: "#24104f",
    65536: "#1c4f9e",
    131072: "#04262b",
    262144: "#2c6238",
    1048576: "#5f5666",
}

#: Pillow does not smooth the edges of shapes, so they are drawn this many times larger, and shrunk.
_OVERSAMPLING = 2
#: The font has no bold face. An outline of this share of its size makes one.
_BOLDNESS = 0.028
#: As shares of a tile's side.
_GAP, _CORNER, _RING, _NUMERALS_SIZE, _NUMERALS_WIDTH = 0.1, 0.16, 0.035, 0.44, 0.76

_PREVIEW_SIZE = (1200, 630)


class TileColours(NamedTuple):
    face: str
    numerals: str
    ring: str | None


def tile_colours(value: int) -> TileColours:
    face = _FACES.get(value, _NEAR_BLACK)
    if value > 2048:
        return TileColours(face, _PALE_GOLD, GOLD)
    if value == 2048:
        return TileColours(face, INK, GOLD)
    return TileColours(face, INK if value <= 32 else _WHITE, None)


def draw_board(board: Board, side: int) -> Image.Image:
    """The board alone, as an RGB image of `side` pixels each way."""
    large = side * _OVERSAMPLING
    image = Image.new("RGB", (large, large), PAPER)
    pen = ImageDraw.Draw(image)
    tile = large / (board.size + (board.size + 1) * _GAP)
    gap = tile * _GAP
    pen.rounded_rectangle((0, 0, large - 1, large - 1), tile * _CORNER + gap, TRAY)
    for cell, value in enumerate(board.cells):
        top, left = (gap + index * (tile + gap) for index in divmod(cell, board.size))
        _draw_tile(pen, value, left, top, tile)
    return image.reduce(_OVERSAMPLING)


def draw_preview(board: Board, headline: str) -> Image.Image:
    """The picture beside a link. Some programs show only its middle square, so all is in that."""
    image = Image.new("RGB", _PREVIEW_SIZE, PAPER)
    pen = ImageDraw.Draw(image)
    side, top, baseline = 470, 132, 102
    _draw_stairs(pen, bottom=top + side)
    _write(pen, headline, (image.width / 2, baseline), "ms", INK, size=96, room=side)
    image.paste(draw_board(board, side), ((image.width - side) // 2, top))
    return image


def _draw_stairs(pen: ImageDraw.ImageDraw, bottom: int) -> None:
    """Faint tiles that climb toward the left and right edges."""
    width, _ = _PREVIEW_SIZE
    tile, step = 104, 115
    for column, height in enumerate((5, 3, 1)):
        inset = column * step - tile // 3
        for left in (inset, width - inset - tile):
            for row in range(height):
                top = bottom - tile - row * step
                pen.rounded_rectangle((left, top, left + tile, top + tile), tile * _CORNER, SOFT)


def _draw_tile(pen: ImageDraw.ImageDraw, value: int, left: float, top: float, side: float) -> None:
    box = (round(left), round(top), round(left + side), round(top + side))
    if not value:
        pen.rounded_rectangle(box, side * _CORNER, HOLLOW)
        return
    face, numerals, ring = tile_colours(value)
    pen.rounded_rectangle(box, side * _CORNER, face, ring, round(side * _RING))
    middle = (left + side / 2, top + side / 2)
    _write(pen, str(value), middle, "mm", numerals, side * _NUMERALS_SIZE, side * _NUMERALS_WIDTH)


def _write(
    pen: ImageDraw.ImageDraw,
    text: str,
    at: tuple[float, float],
    anchor: str,
    colour: str,
    size: float,
    room: float,
) -> None:
    """Bold text of this size, or smaller if it would be wider than `room`."""
    size *= min(1, room / ImageFont.load_default(size).getlength(text))
    pen.text(at, text, colour, ImageFont.load_default(size), anchor, stroke_width=size * _BOLDNESS)
