"""Pictures keep to the page's colours."""

import json
import math
import re
from xml.etree import ElementTree

import pytest
from PIL import Image, ImageChops, ImageColor

from game import Board, drawing
from game.web.factory import ROOT

STATIC = ROOT / "static"
VALUES = [2**power for power in range(1, 21)]


def light_colours(value):
    """The custom properties that apply to a tile of this value, in the light theme."""
    css = "".join((STATIC / f"css/{name}.css").read_text("utf-8") for name in ("theme", "tiles"))
    css = re.sub(r"@media.*?\n}", "", css, flags=re.DOTALL)
    found = {}
    for selectors, rule in re.findall(r"([^{}]+){([^{}]+)}", css):
        if any(one in selectors for one in (":root", "[data-value]", f'[data-value="{value}"]')):
            for name, colour in re.findall(r"--([\w-]+): (?:var\(--light, )?([^;)]+)", rule):
                found[name] = found.get(colour.removeprefix("var(--"), colour)
    return found


@pytest.mark.parametrize("value", VALUES)
def test_tile_has_the_colours_of_the_stylesheet(value):
    css = light_colours(value)
    face, numerals, ring = drawing.tile_colours(value)
    assert (face, numerals, ring or "transparent") == (css["face"], css["numerals"], css["ring"])


@pytest.mark.parametrize("name", ["paper", "soft", "tray", "hollow", "ink"])
def test_surroundings_have_the_colours_of_the_stylesheet(name):
    assert getattr(drawing, name.upper()) == light_colours(2)[name]


@pytest.mark.parametrize("size", range(3, 9))
def test_each_tile_is_drawn_in_its_cell(size):
    values = ([0, *reversed(VALUES)] * 4)[: size * size]
    rows = [values[start : start + size] for start in range(0, size * size, size)]
    image = drawing.draw_board(Board.from_rows(rows), 100 * size)
    for cell, value in enumerate(values):
        row, column = divmod(cell, size)
        face = drawing.tile_colours(value).face if value else drawing.HOLLOW
        assert image.getpixel((100 * column + 50, 100 * row + 22)) == ImageColor.getrgb(face)


def test_all_that_tells_games_apart_is_in_the_middle_square():
    small = drawing.draw_preview(Board.from_rows([[2] * 3] * 3), "0")
    large = drawing.draw_preview(Board.from_rows([[2**20] * 8] * 8), "1,234,567,890,123")
    left, top, right, bottom = ImageChops.difference(small, large).getbbox()
    assert 285 < left < right < 915 and 0 < top < bottom < 630


def test_app_icons_have_the_colours_of_the_svg_and_the_maskable_one_its_safe_zone():
    fills = [shape.get("fill") for shape in ElementTree.parse(STATIC / "icons/icon.svg").getroot()]
    colours = [ImageColor.getcolor(fill, "RGBA") for fill in fills]
    icons = {}
    for entry in json.loads((STATIC / "manifest.webmanifest").read_bytes())["icons"]:
        icon = icons[entry.get("purpose")] = Image.open(STATIC / entry["src"]).convert("RGBA")
        assert entry["sizes"] == f"{icon.width}x{icon.height}"
        assert set(colours) <= {colour for _, colour in icon.getcolors(icon.width**2)}
    maskable, background = icons["maskable"], colours[0]
    side = maskable.width
    for point in ((x, y) for x in range(0, side, 4) for y in range(0, side, 4)):
        if math.dist(point, (side / 2, side / 2)) > 0.4 * side:
            assert maskable.getpixel(point) == background
