"""A move may bring its own tile, and a record of version 2 lists every tile."""

import json
from itertools import cycle, islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game import Direction, Game, IllegalMove, Malformed, Record
from tests.grids import grid


def with_one_tile():
    game, _ = Game.new(board=grid("0 2"), seed="secret").move(Direction.LEFT, (15, 4))
    return game


def test_move_has_the_tile_that_it_brings():
    game, step = Game.new(board=grid("0 2")).move(Direction.LEFT, (1, 4))
    assert (game.board.rows, step.spawn) == (grid("2 4"), (1, 4))


def test_dead_direction_places_no_tile():
    game = Game.new(board=grid("2"))
    assert game.move(Direction.LEFT, (1, 2)) == (game, None)


@pytest.mark.parametrize(
    ("tile", "cause"),
    [((0, 2), "empty cell"), ((16, 2), "empty cell"), ((-1, 2), "empty cell"), ((1, 8), "2 or 4")],
)
def test_tile_that_the_rules_could_not_deal_is_illegal(tile, cause):
    with pytest.raises(IllegalMove, match=cause):
        Game.new(board=grid("0 2")).move(Direction.LEFT, tile)


def test_seed_deals_on_as_if_it_had_dealt_the_tile():
    start = Game.new(seed="demo")
    dealt, step = start.move(Direction.UP)
    brought, _ = start.move(Direction.UP, step.spawn)
    assert brought.move(Direction.LEFT)[1] == dealt.move(Direction.LEFT)[1]
    assert (dealt.record.version, brought.record.version) == (1, 2)


def test_version_2_is_written_with_no_seed():
    assert json.loads(with_one_tile().record.to_json()) == {
        "version": 2,
        "rules": {"size": 4, "spawn": "even"},
        "start": {"board": grid("0 2")},
        "moves": "L",
        "tiles": "20",
    }


@given(st.integers(3, 8), st.lists(st.sampled_from([None, 2, 4]), max_size=40))
def test_record_replays_any_mixture_of_dealt_and_brought_tiles(size, values):
    game = Game.new(size=size, seed="mixed")
    for way, value in zip(islice(cycle(Direction), len(values)), values, strict=True):
        if slide := game.board.slide(way):
            game, _ = game.move(way, value and (slide.board.powers.rindex(0), value))
    again = Game.replay(Record.from_json(game.record.to_json()))
    assert (again.board, again.score, again.record) == (game.board, game.score, game.record)


@pytest.mark.parametrize(
    ("tiles", "error"),
    [("", Malformed), ("2020", Malformed), ("00", Malformed), ("zz", Malformed), (32, Malformed)]
    + [(tiles, IllegalMove) for tiles in ("01", "ff")],
)
def test_record_whose_tiles_do_not_fit_is_refused(tiles, error):
    fields = json.loads(with_one_tile().record.to_json()) | {"tiles": tiles}
    with pytest.raises(error):
        Game.replay(Record.from_fields(fields))
