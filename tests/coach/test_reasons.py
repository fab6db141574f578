"""Every reason is true of its board. These checks share only the engine with the coach."""

from functools import cache
from itertools import pairwise, permutations, product

import pytest

from game import Board, Direction, Game, Spawn
from game.coach import reasons
from game.coach.habits import Habit
from harness import players
from tests.grids import grid


def with_new_tile(board, spawn):
    empty = [cell for cell, value in enumerate(board.cells) if not value]
    fours = 0.5 if spawn == Spawn.EVEN else 0.1
    for cell in empty:
        for value, chance in ((2, 1 - fours), (4, fours)):
            rows = board.rows
            rows[cell // board.size][cell % board.size] = value
            yield Board.from_rows(rows), chance / len(empty)


@cache
def replies(board):
    return [board.slide(way).board for way in Direction if board.slide(way)]


@cache
def ends_now(board, spawn):
    return sum(chance for then, chance in with_new_tile(board, spawn) if then.stuck)


@cache
def ends_within(board, spawn, moves):
    return sum(
        chance
        * min((moves and ends_within(one, spawn, moves - 1) for one in replies(then)), default=1)
        for then, chance in with_new_tile(board, spawn)
        if board.cells.count(0) <= moves + 1
    )


@cache
def from_corner(board):
    last = board.size - 1
    return min(
        abs(y - corner_y) + abs(x - corner_x)
        for y, row in enumerate(board.rows)
        for x, value in enumerate(row)
        for corner_y, corner_x in product((0, last), repeat=2)
        if value == board.top_tile
    )


def can_reach_corner(board):
    return any(not from_corner(one) for one in replies(board))


@cache
def can_force_out(board, spawn):
    return any(
        replies(then) and not can_reach_corner(then) for then, _ in with_new_tile(board, spawn)
    )


def lines(board):
    return [list(line) for line in [*board.rows, *zip(*board.rows, strict=True)]]


@cache
def runs(board, length):
    """The values of all cells that follow one another, read from either end."""
    both_ways = [one for line in lines(board) for one in (line, line[::-1])]
    return [tuple(one[n : n + length]) for one in both_ways for n in range(len(one) - length + 1)]


def joins(slide, tile):
    return 2 * tile in dict(slide.merges).values()


@cache
def lined_up(board, tile):
    return any(joins(slide, tile) for slide in board.options().values())


def traps(board, tile):
    return any(small == tile and min(a, b) >= max(16, 4 * tile) for a, small, b in runs(board, 3))


def edge_is_locked(board):
    edges = [lines(board)[n] for n in (0, board.size - 1, board.size, -1)]
    return any(
        board.top_tile in (edge[0], edge[-1]) and all(a and b and a != b for a, b in pairwise(edge))
        for edge in edges
    )


def holds(point, reason, board, spawn):
    slid, rival = board.slide(reason.better), board.slide(reason.other)
    better, other, facts = slid.board, rival.board, point.facts
    tile, step = facts.get("tile"), (facts.get("tile"), facts.get("second"))
    was, now, instead = map(from_corner, (board, better, other))
    top = tile == better.top_tile
    moved = [board.cells[cell] for cell, _ in slid.slides]

    def likelier(moves, name, whole):
        safer, riskier = (ends_within(one, spawn, moves) for one in (better, other))
        return riskier > safer and abs(whole * riskier - facts[name]) <= 0.501

    return {
        "only_move": lambda: board.directions == [reason.better],
        "general": lambda: not facts,
        "wins": lambda: board.top_tile < better.top_tile == facts["goal"],
        "wins_next": lambda: all(
            then.top_tile < facts["goal"] and lined_up(then, facts["goal"] // 2)
            for then, _ in with_new_tile(better, spawn)
        ),
        "safer": lambda: reason.kind in ("ends_game", "ends_soon"),
        "ends_game": lambda: likelier(0, "tenths", 10),
        "ends_soon": lambda: likelier(1, "percent", 100),
        "takes_corner": lambda: top and was and not now,
        "in_corner": lambda: not was and not now,
        "nears_corner": lambda: top and now < was,
        "opens_corner": lambda: top and can_reach_corner(better) and not can_reach_corner(board),
        "way_back": lambda: top and now and not was and can_reach_corner(better),
        "fills_edge": lambda: top and edge_is_locked(better),
        "leaves_corner": lambda: top and tile == other.top_tile and instead and not was + now,
        "strays": lambda: now < instead,
        "forces_out": lambda: can_force_out(other, spawn) and not can_force_out(better, spawn),
        "joins": lambda: joins(slid, tile),
        "more_room": lambda: joins(slid, tile) and better.cells.count(0) > board.cells.count(0),
        "chain": lambda: joins(slid, tile) and step[1] == 2 * tile and lined_up(better, 2 * tile),
        "lines_up": lambda: lined_up(better, tile) and not lined_up(board, tile),
        "still_paired": lambda: lined_up(better, tile),
        "keeps_pair": lambda: (
            [lined_up(one, tile) for one in (board, better, other)] == [True, True, False]
            and not joins(rival, tile)
        ),
        "beside": lambda: step in runs(better, 2) and step not in runs(board, 2),
        "in_order": lambda: (*step, facts["third"]) in runs(better, 3) and tile > step[1],
        "holds_still": lambda: all(board.cells[cell] > max(moved) for cell in point.cells),
        "keeps_together": lambda: (
            [step in runs(one, 2) for one in (board, better, other)] == [True, True, False]
        ),
        "traps": lambda: (
            traps(other, tile) and not any(traps(better, one) for one in better.cells if one)
        ),
        "leaves_gap": lambda: (tile, 0) in runs(other, 2) and (tile, 0) not in runs(better, 2),
    }[point.kind]()


def caveat_holds(reason, board, spawn):
    (kind, facts, *_), excuse = reason.caveat
    tile, step = facts.get("tile"), (facts.get("tile"), facts.get("second"))
    slid = board.slide(reason.better)
    chance = ends_now(slid.board, spawn)

    def shows(after):
        if kind in ("corner", "no_corner"):
            return not from_corner(after)
        return step in runs(after, 2) if kind == "order" else lined_up(after, tile)

    def keeps(slide):
        if kind == "risks":
            return ends_now(slide.board, spawn) < chance
        return shows(slide.board) or any(joins(slide, one) for one in step if one)

    def riskier(after, moves=1):
        return ends_within(after, spawn, moves) > ends_within(slid.board, spawn, moves) - 1e-9

    keeping = [slide.board for slide in board.options().values() if keeps(slide)]
    admitted = {
        "risks": lambda: chance and round(10 * chance) == facts["tenths"],
        "no_corner": lambda: from_corner(board) and keeping and not keeps(slid),
        "waits": lambda: shows(board) and not joins(slid, tile),
    }.get(kind, lambda: shows(board) and not keeps(slid))
    excused = {
        "forced": lambda: not keeping,
        "no_safer": lambda: not keeping,
        "delays": lambda: all(riskier(one, 3) for one in keeping),
        "riskier": lambda: all(ends_within(one, spawn, 1) and riskier(one) for one in keeping),
        "corner": lambda: all(map(from_corner, keeping)),
        "both": lambda: all(from_corner(one) or ends_within(one, spawn, 1) for one in keeping),
        "mends": lambda: any(map(shows, replies(slid.board))),
        "lined_up": lambda: shows(slid.board),
        "points": lambda: keeping,
    }[excuse]
    return admitted() and excused()


def positions():
    for rows in ("1024 1024", "512 512 1024"):
        yield Game.new(seed="reasons", board=grid(rows))
    for number in range(12):
        game = Game.new(seed=f"reasons {number}", size=3 + number % 2, spawn=[*Spawn][number // 6])
        strategy = players.into_corner if number % 3 else players.at_random
        while not game.over:
            if (
                game.moves % (12 if 0 in game.board.cells else 2) == 0
                or len(game.board.directions) == 1
            ):
                yield game
            game, _ = game.move(strategy(game))


def reasons_on(board, spawn):
    for way in board.directions:
        yield reasons.explain(board, spawn, way, [one for one in board.directions if one != way])
    for better, other in permutations(board.directions, 2):
        yield reasons.compare(board, spawn, better, [other])


def test_every_reason_is_true_and_marks_the_tiles_that_it_names():
    kinds, caveats = set(), set()
    for game in positions():
        board, spawn = game.board, game.rules.spawn
        for reason in reasons_on(board, spawn):
            for point in reason.points:
                assert holds(point, reason, board, spawn), (board.rows, reason)
                marked = {board.cells[cell] for cell in point.cells}
                named = point.facts.get("tile")
                assert 0 not in marked and (not named or marked & {named, named // 2}), reason
            if reason.caveat:
                assert caveat_holds(reason, board, spawn), (board.rows, reason)
                caveats.add(reason.caveat.point.kind)
            kinds.add(reason.kind)
    assert kinds == {*reasons.HABITS, "general"}
    assert caveats == {"risks", "corner", "no_corner", "pair", "waits", "order"}


@pytest.mark.parametrize(
    ("rows", "habit", "kind"),
    [
        ("0 0 0 0 / 2 0 0 0 / 0 64 0 64 / 256 4 0 0", None, "leaves_corner"),
        ("0 0 0 0 / 2 0 0 0 / 0 64 0 64 / 256 4 0 0", Habit.PAIRS, "joins"),
        ("0 4 0 0 / 0 256 0 0 / 0 64 64 0 / 0 0 0 0", None, "joins"),
        ("0 4 0 0 / 0 256 0 0 / 0 64 64 0 / 0 0 0 0", Habit.CORNER, "nears_corner"),
        ("0 4 0 0 / 0 256 0 0 / 0 64 64 0 / 0 0 0 0", Habit.DANGER, "joins"),
    ],
)
def test_habit_that_is_asked_for_comes_first_if_the_moves_differ_in_it(rows, habit, kind):
    board = Board.from_rows(grid(rows))
    assert reasons.compare(board, Spawn.EVEN, Direction.LEFT, [Direction.UP], habit).kind == kind


def test_corner_is_the_reason_asked_for_even_where_both_moves_are_risky():
    board = Board.from_rows(grid("2 16 8 256 / 8 4 32 2 / 32 64 128 4 / 2 8 2 4"))
    reason = reasons.compare(board, Spawn.EVEN, Direction.UP, [Direction.DOWN], Habit.CORNER)
    assert reason.kind == "leaves_corner"
