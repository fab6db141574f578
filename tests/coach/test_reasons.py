"""Every reason is true of its board. These checks share only the engine with reasons.py."""

import json
import re
from collections import Counter
from itertools import permutations

from game import Board, Direction, Game, Spawn
from game.coach import reasons
from harness import players
from harness.server import ROOT


def with_new_tile(board, spawn):
    empty = [cell for cell, value in enumerate(board.cells) if not value]
    fours = 0.5 if spawn == Spawn.EVEN else 0.1
    for cell in empty:
        for value, chance in ((2, 1 - fours), (4, fours)):
            rows = board.rows
            rows[cell // board.size][cell % board.size] = value
            yield Board.from_rows(rows), chance / len(empty)


def replies(board):
    return [board.slide(way).board for way in Direction if board.slide(way)]


def ends_now(board, spawn):
    return sum(chance for then, chance in with_new_tile(board, spawn) if then.stuck)


def ends_by_next_move(board, spawn):
    return sum(
        chance * min((ends_now(reply, spawn) for reply in replies(then)), default=1)
        for then, chance in with_new_tile(board, spawn)
    )


def corners(board):
    return [row[column] for row in (board.rows[0], board.rows[-1]) for column in (0, -1)]


def can_force_out(board, spawn):
    return any(
        replies(then) and all(one.top_tile not in corners(one) for one in replies(then))
        for then, _ in with_new_tile(board, spawn)
    )


def touching(board):
    cells, size = board.cells, board.size
    across = [(cell, cell + 1) for cell in range(size**2) if cell % size < size - 1]
    down = [(cell, cell + size) for cell in range(size**2 - size)]
    return [{cells[one], cells[other]} for one, other in across + down]


def equal_pairs(board):
    return sum(len(pair) == 1 and pair != {0} for pair in touching(board))


def lines_in_order(board):
    lines = [
        [value for value in line if value] for line in [*board.rows, *zip(*board.rows, strict=True)]
    ]
    return sum(sorted(line) in (line, line[::-1]) for line in lines)


def holds(reason, board, spawn):
    slid, rival = board.slide(reason.better), board.slide(reason.other)
    better, other, facts = slid.board, rival.board, reason.facts
    tile = facts.get("tile")

    def counted(count):
        return facts["many"] == count(better) > count(other) == facts["few"]

    def likelier(chance, name, whole):
        stated = abs(whole * chance(other, spawn) - facts[name]) <= 0.501
        return stated and chance(other, spawn) > chance(better, spawn)

    return {
        "ends_game": lambda: likelier(ends_now, "tenths", 10),
        "ends_soon": lambda: likelier(ends_by_next_move, "percent", 100),
        "leaves_corner": lambda: (
            tile in corners(board) and tile not in corners(other) and max(corners(better)) >= tile
        ),
        "takes_corner": lambda: (
            tile in corners(better) and tile not in corners(board) + corners(other)
        ),
        "forces_out": lambda: (
            tile in corners(other)
            and can_force_out(other, spawn)
            and not can_force_out(better, spawn)
        ),
        "joins": lambda: (
            2 * tile in dict(slid.merges).values() and 2 * tile not in dict(rival.merges).values()
        ),
        "lines_up": lambda: {tile} in touching(better) and {tile} not in touching(other),
        "keeps_together": lambda: (
            {tile, facts["second"]} in touching(better)
            and {tile, facts["second"]} not in touching(other)
        ),
        "leaves_gap": lambda: {tile, 0} in touching(other) and {tile, 0} not in touching(better),
        "more_room": lambda: counted(lambda one: one.cells.count(0)),
        "more_pairs": lambda: counted(equal_pairs),
        "in_order": lambda: counted(lines_in_order),
        "general": lambda: not facts,
    }[reason.kind]()


def positions():
    for number in range(12):
        game = Game.new(seed=f"reasons {number}", size=3 + number % 2, spawn=[*Spawn][number // 6])
        strategy = players.into_corner if number % 3 else players.at_random
        while not game.over:
            yield game
            game, _ = game.move(strategy(game))


def test_every_reason_is_true_and_has_its_words():
    words = json.loads((ROOT / "static/locales/en.json").read_bytes())
    kinds = Counter()
    for game in positions():
        for better, other in permutations(game.board.directions, 2):
            reason = reasons.compare(game.board, game.rules.spawn, better, [other])
            assert holds(reason, game.board, game.rules.spawn), (game.board.rows, reason)
            blanks = re.findall(r"{{(\w+)}}", words[f"reason.{reason.kind}"])
            assert set(blanks) <= {"better", "other", *reason.facts}
            kinds[reason.kind] += 1
    assert set(kinds) == {*reasons.HABITS, "general"}
    assert all(f"habit.{habit}" in words for habit in reasons.HABITS.values())
