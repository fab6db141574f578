"""Why one move is better than another, as a fact that a player can check on the board.

Each test below compares the two moves, and speaks only if the better one is ahead on that point.
They are tried from the gravest to the slightest. The words are in the catalogues, as `reason.*`.
"""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

from game import Board, Direction, Slide, Spawn
from game.coach.habits import Habit, risk

#: A smaller top tile needs no corner yet.
_LARGE_TILE = 32
#: What happens to a smaller tile is seldom the reason for anything.
_NOTABLE_TILE = 8
#: A smaller difference in the chance of losing is not worth a sentence.
_NOTABLE_RISK = 0.03

Facts = dict[str, int]


class Reason(NamedTuple):
    kind: str
    better: Direction
    other: Direction  #: the move that it was compared with
    facts: Facts  #: the numbers in its sentence


class _Choice(NamedTuple):
    board: Board
    spawn: Spawn
    better: Slide
    other: Slide


def compare(board: Board, spawn: Spawn, better: Direction, others: Sequence[Direction]) -> Reason:
    """The reason to prefer `better` to the first of the other moves that there is one for."""
    best = board.slide(better)
    for other in others:
        if best and (rival := board.slide(other)):
            choice = _Choice(board, spawn, best, rival)
            for kind, test in _TESTS.items():
                if facts := test(choice):
                    return Reason(kind, better, other, facts)
    if not others:
        return Reason("only_move", better, better, {})
    return Reason("general", better, others[0], {})


def _slides(board: Board) -> list[Board]:
    return [slide.board for slide in board.options().values()]


def cornered(board: Board) -> bool:
    """Whether a tile of the top value is in a corner."""
    powers, size = board.powers, board.size
    return max(powers) in (powers[0], powers[size - 1], powers[-size], powers[-1])


def pulls_from_corner(before: Board, after: Board) -> bool:
    return before.top_tile >= _LARGE_TILE and cornered(before) and not cornered(after)


def _lines(board: Board) -> list[list[int]]:
    rows = board.rows
    return [*rows, *map(list, zip(*rows, strict=True))]


def _neighbours(board: Board) -> list[tuple[int, int]]:
    """The values of every two cells that share a side, the larger first."""
    return [(max(pair), min(pair)) for line in _lines(board) for pair in pairwise(line)]


def _pairs(board: Board) -> list[int]:
    return [one for one, other in _neighbours(board) if one == other != 0]


def _largest_joined(slide: Slide) -> int:
    return max((value // 2 for _, value in slide.merges), default=0)


def _more(choice: _Choice, count: Callable[[Board], int]) -> Facts | None:
    many, few = count(choice.better.board), count(choice.other.board)
    return {"many": many, "few": few} if many > few else None


def _ends_game(choice: _Choice) -> Facts | None:
    safer, riskier = (risk(one.board, choice.spawn) for one in (choice.better, choice.other))
    return {"tenths": round(10 * riskier)} if riskier > safer else None


def _ends_soon(choice: _Choice) -> Facts | None:
    safer, riskier = (risk(one.board, choice.spawn, 1) for one in (choice.better, choice.other))
    return {"percent": round(100 * riskier)} if riskier > safer + _NOTABLE_RISK else None


def _leaves_corner(choice: _Choice) -> Facts | None:
    board, other = choice.board, choice.other.board
    moved_out = pulls_from_corner(board, other) and other.top_tile == board.top_tile
    return {"tile": board.top_tile} if moved_out and cornered(choice.better.board) else None


def _takes_corner(choice: _Choice) -> Facts | None:
    better = choice.better.board
    gains = cornered(better) and not (cornered(choice.board) or cornered(choice.other.board))
    return {"tile": better.top_tile} if gains and better.top_tile >= _LARGE_TILE else None


def _forces_out(choice: _Choice) -> Facts | None:
    def can_force(after: Board) -> bool:
        replies = (_slides(tile.board) for tile in after.new_tiles(choice.spawn))
        return any(some and all(pulls_from_corner(after, one) for one in some) for some in replies)

    better, other = choice.better.board, choice.other.board
    if cornered(better) and can_force(other) and not can_force(better):
        return {"tile": other.top_tile}
    return None


def _joins(choice: _Choice) -> Facts | None:
    tile = _largest_joined(choice.better)
    lined_up = _lines_up(choice)
    if lined_up and lined_up["tile"] > 2 * tile:
        return None  # that is the better reason
    notable = tile >= _NOTABLE_TILE and tile > _largest_joined(choice.other)
    return {"tile": tile} if notable else None


def _lines_up(choice: _Choice) -> Facts | None:
    tile = max(_pairs(choice.better.board), default=0)
    rival = max([*_pairs(choice.other.board), _largest_joined(choice.other)])
    return {"tile": tile} if tile >= _NOTABLE_TILE and tile > rival else None


def _keeps_together(choice: _Choice) -> Facts | None:
    """Of the three largest values, one is next to the following one."""
    better, other = choice.better.board, choice.other.board
    for pair in pairwise(sorted(set(better.cells), reverse=True)[:3]):
        present = pair[1] >= _NOTABLE_TILE and all(tile in other.cells for tile in pair)
        if present and pair in _neighbours(better) and pair not in _neighbours(other):
            return {"tile": pair[0], "second": pair[1]}
    return None


def _leaves_gap(choice: _Choice) -> Facts | None:
    tile = choice.other.board.top_tile
    if tile < _LARGE_TILE or tile != choice.better.board.top_tile:
        return None
    better, other = ((tile, 0) in _neighbours(one.board) for one in (choice.better, choice.other))
    return {"tile": tile} if other and not better else None


def _ordered_lines(board: Board) -> int:
    tiles = ([value for value in line if value] for line in _lines(board))
    return sum(line in (sorted(line), sorted(line, reverse=True)) for line in tiles)


_TESTS: dict[str, Callable[[_Choice], Facts | None]] = {
    "ends_game": _ends_game,
    "ends_soon": _ends_soon,
    "leaves_corner": _leaves_corner,
    "takes_corner": _takes_corner,
    "forces_out": _forces_out,
    "joins": _joins,
    "lines_up": _lines_up,
    "keeps_together": _keeps_together,
    "leaves_gap": _leaves_gap,
    "more_room": lambda choice: _more(choice, lambda board: board.powers.count(0)),
    "more_pairs": lambda choice: _more(choice, lambda board: len(_pairs(board))),
    "in_order": lambda choice: _more(choice, _ordered_lines),
}

#: The habit that would have avoided each kind of mistake. Its words are `habit.*`.
HABITS = {
    "ends_game": Habit.DANGER,
    "ends_soon": Habit.DANGER,
    "leaves_corner": Habit.CORNER,
    "takes_corner": Habit.CORNER,
    "forces_out": Habit.CORNER,
    "joins": Habit.PAIRS,
    "lines_up": Habit.PAIRS,
    "more_pairs": Habit.PAIRS,
    "keeps_together": Habit.ORDER,
    "leaves_gap": Habit.ORDER,
    "in_order": Habit.ORDER,
    "more_room": Habit.PAIRS,
}
