"""Model players for judging the diagnosis. Never tune on them.

They are built unlike the players that it was tuned on, who add up scores or go by a checklist.
One has favourite keys and second thoughts, one lets its habits vote, and one imagines a new tile.
"""

import random
from collections.abc import Callable, Collection
from itertools import pairwise

from game import Board, Direction, Game, Slide, Spawn
from game.coach.habits import Habit

_LINES = [range(n * 4, n * 4 + 4) for n in range(4)] + [range(n, 16, 4) for n in range(4)]
_FAVOURITES = (Direction.DOWN, Direction.LEFT, Direction.RIGHT, Direction.UP)

Options = dict[Direction, Slide]
Player = Callable[[Options, Collection[Habit], Spawn, random.Random], Direction]


def _cornered(board: Board) -> float:
    """2 with the largest tile in a corner, 1 on an edge and 0 inside."""
    tops = (divmod(cell, 4) for cell, value in enumerate(board.cells) if value == board.top_tile)
    return max((row in (0, 3)) + (column in (0, 3)) for row, column in tops)


def _ordered(board: Board, with_largest: bool) -> float:
    """Each line should run one way. Whatever runs against its trend counts against it.

    That alone would drive the largest tile into a corner, so it can be left out.
    """
    against, left_out = 0.0, None if with_largest else max(board.powers)
    for line in _LINES:
        powers = (board.powers[cell] for cell in line if board.powers[cell] != left_out)
        steps = [a**2 - b**2 for a, b in pairwise(powers)]
        against += min(sum(s for s in steps if s > 0), -sum(s for s in steps if s < 0))
    return -against


def _paired(slide: Slide) -> float:
    """The pairs that it joins, and at a discount those that the next move could."""
    ready = 0
    for line in _LINES:
        tiles = [power for cell in line if (power := slide.board.powers[cell])]
        ready += sum(a for a, b in pairwise(tiles) if a == b)
    return sum(value.bit_length() - 2 for _, value in slide.merges) + 0.7 * ready


def _survives(board: Board, spawn: Spawn) -> float:
    if board.powers.count(0) > 1:
        return 1
    return sum(tile.chance for tile in board.new_tiles(spawn) if not tile.board.stuck)


def _merits(slide: Slide, habits: Collection[Habit], spawn: Spawn) -> dict[Habit, float]:
    return {
        Habit.DANGER: _survives(slide.board, spawn),
        Habit.CORNER: _cornered(slide.board),
        Habit.ORDER: _ordered(slide.board, Habit.CORNER in habits),
        Habit.PAIRS: _paired(slide),
    }


def second_thoughts(
    options: Options, habits: Collection[Habit], spawn: Spawn, chance: random.Random
) -> Direction:
    """Reaches for a key, and changes to another whenever that is clearly better."""
    clearly = {Habit.DANGER: 0.01, Habit.CORNER: 0.5, Habit.ORDER: 20, Habit.PAIRS: 1}
    merits = {way: _merits(slide, habits, spawn) for way, slide in options.items()}
    keys = [way for way in _FAVOURITES if way in options]
    chosen, *others = keys if Habit.CORNER in habits else chance.sample(keys, len(keys))
    for other in others:
        gains = ((merits[other][h] - merits[chosen][h], clearly[h]) for h in clearly if h in habits)
        if next((gain > 0 for gain, least in gains if abs(gain) >= least), False):
            chosen = other
    return chosen


def voting(
    options: Options, habits: Collection[Habit], spawn: Spawn, chance: random.Random
) -> Direction:
    """Each habit gives a move its votes for every other move that it beats."""
    votes = {Habit.DANGER: 30, Habit.CORNER: 8, Habit.ORDER: 1.2, Habit.PAIRS: 1}
    merits = {way: _merits(slide, habits, spawn) for way, slide in options.items()}

    def tally(way: Direction) -> float:
        beaten = (h for h in habits for other in options if merits[way][h] > merits[other][h])
        return sum(votes[habit] for habit in beaten) + chance.random() / 10

    return max(options, key=tally)


def imagining(
    options: Options, habits: Collection[Habit], spawn: Spawn, chance: random.Random
) -> Direction:
    """Pictures one new tile and the best reply to it. Only care for danger looks at them all."""
    weights = {Habit.CORNER: 150, Habit.ORDER: 0.5, Habit.PAIRS: 4}

    def worth(slide: Slide) -> float:
        merits = _merits(slide, habits, spawn)
        return sum(weight * merits[habit] for habit, weight in weights.items() if habit in habits)

    def prospect(way: Direction) -> tuple[float, float]:
        slide = options[way]
        replies = chance.choice(list(slide.board.new_tiles(spawn))).board.options().values()
        later = max(map(worth, replies), default=worth(slide))
        safety = _survives(slide.board, spawn) if Habit.DANGER in habits else 1
        return safety, worth(slide) + later / 2 + chance.random()

    return max(options, key=prospect)


PLAYERS: dict[str, Player] = {one.__name__: one for one in (second_thoughts, voting, imagining)}


def play(seed: str, habits: Collection[Habit], player: Player, spawn: Spawn) -> Game:
    """A whole game, with just these habits."""
    chance, game = random.Random(seed), Game.new(seed=seed, spawn=spawn)
    while options := game.board.options():
        game, _ = game.move(player(options, habits, spawn, chance))
    return game
