"""Which games a leaderboard refuses as the coach's. Needs numba.

    python -m bench.likeness [GAMES]

GAMES scales every row. The rule was fixed on other seeds, and on none of the compiled model
players or of the held-out styles. No person has been measured.
"""

import sys
import time
from collections.abc import Iterable
from functools import cache, partial
from pathlib import Path
from random import Random
from runpy import run_path
from statistics import fmean
from typing import Any
from unittest.mock import patch

from bench import model_players
from bench.advice import game_of
from game import Board, Direction, Game, Position, Spawn
from game.arena.opponents import OPPONENTS
from game.coach import agreement, teaching
from game.coach.advice import DEEPEST
from game.coach.agreement import CONCLUSIVE, OWN_MOVE, Played
from game.coach.habits import Habit
from game.engine.record import replay
from game.engine.rules import SIZES
from harness import compiled_players, habit_players, players
from harness.players import Strategy

STRETCHES = (75, 100, 150, 200)
#: On large boards a game can go on for hours.
LONGEST = 1000
SIMULATED_GAMES, SIMULATED_MOVES = 5000, 2000

#: Making a game and judging it ask about the same boards.
suggest = cache(teaching.suggest)

Moves = tuple[list[Played], Spawn]


def hints(game: Game) -> Direction:
    return suggest(game.board, game.rules.spawn).direction


def strongest(game: Game) -> Direction:
    return suggest(game.board, game.rules.spawn).strongest.direction


def mixed(game: Game) -> Direction:
    return (hints, strongest)[game.moves % 2](game)


def slipping(game: Game) -> Direction:
    """Hints, with one key in 30 pressed at random."""
    return (hints if game.moves % 30 else players.at_random)(game)


def two_keys(game: Game) -> Direction:
    """As people play large boards: Up or Right, whichever merges more."""
    options = game.board.options()
    usual = [way for way in (Direction.UP, Direction.RIGHT) if way in options]
    return max(usual or options, key=lambda way: len(options[way].merges))


def opponent(name: str) -> Strategy:
    return lambda game: OPPONENTS[name].prepare(game.rules)(game.board)


def example(name: str) -> Strategy:
    choose = run_path(str(Path(__file__).parents[1] / "examples" / name))["choose"]
    return lambda game: Direction(choose(game.board))


def new_game(name: str, size: int, number: int) -> Game:
    return Game.new(seed=f"{name} {number}", size=size, spawn=list(Spawn)[number % 2])


def games_of(strategy: Strategy, sizes: Iterable[int], count: int, moves: int) -> list[Moves]:
    """So many for each size. The two spawn rules take turns."""
    return [
        moves_of(players.play(new_game("judged", size, number), strategy, moves))
        for size in sizes
        for number in range(count)
    ]


def moves_of(game: Game) -> Moves:
    before, played = Position.opening(game.rules, game.position.seed), []
    for after, step in replay(before, game.history):
        played.append((before.board, step.direction))
        before = after
    return played, game.rules.spawn


def highest_total(game: Moves) -> int:
    played, spawn = game

    def stretch(numbers: range) -> list[Played]:
        return played[numbers.start : numbers.stop]

    return agreement.highest_total(len(played), stretch, spawn, Random(repr(played[-1])))


def report(name: str, games: list[Moves]) -> None:
    totals, seconds = [], []
    for game in games:
        began = time.process_time()
        totals.append(highest_total(game))
        seconds.append(time.process_time() - began)
    refused = sum(total >= CONCLUSIVE for total in totals)
    print(
        f"  {name:34} {refused:3} of {len(games):3} refused; highest total {max(totals):2};"
        f" {fmean(len(played) for played, _ in games):6,.0f} moves;"
        f" {fmean(seconds):.2f} s a game, at most {max(seconds):.2f}",
        flush=True,
    )


def whole_games(count: int) -> None:
    print("The coach's whole games")
    report("3x3", games_of(players.as_served, [3], 4 * count, LONGEST))
    served = partial(compiled_players.compiled_choice, deepest=DEEPEST)
    report("4x4, strongest moves", games_of(served, [4], count, 10**9))


def begun(name: str, size: int, number: int) -> Game:
    """A game that has not ended after a random number of moves. Some have none yet."""
    chance = Random(f"{name} {size} {number}")
    strategy = opponent("coach") if size == 4 else players.into_corner
    while True:
        moves = chance.choice((0, chance.randrange(LONGEST), chance.randrange(2 * LONGEST)))
        game = players.play(new_game(f"{name} {chance.random()}", size, number), strategy, moves)
        if not game.over:
            return game


def stretches(name: str, advice: Strategy, sizes: Iterable[int], count: int) -> None:
    """At the start of a game or later, and with or without moves after it."""
    refused: dict[int, list[bool]] = {length: [] for length in STRETCHES}
    for size in sizes:
        for number in range(count):
            game = begun(name, size, number)
            first = game.moves
            for length in STRETCHES:
                game = players.play(game, advice, first + length)
                for ending in (game, players.play(game, players.at_random, game.moves + 100)):
                    refused[length].append(highest_total(moves_of(ending)) >= CONCLUSIVE)
    shares = (f"{length}: {sum(found)} of {len(found)}" for length, found in refused.items())
    print(f"  {name:34} {', '.join(shares)}", flush=True)


def others(count: int) -> None:
    print(f"Model players and other programs (a total of {CONCLUSIVE} is refused)")
    for player, name in model_players.PLAYERS.items():
        games = [game_of(player, 8000 + number) for number in range(count)]
        boards = [[(Board(bytes(powers)), way) for powers, _, way in game] for game in games]
        report(name.partition(" (")[0], [(played, Spawn.EVEN) for played in boards])
    for name, style in list(habit_players.STYLES.items())[3:]:
        made = (habit_players.play(f"judged {n}", set(Habit), style, n % 4) for n in range(count))
        report(f"all habits, {name}", [moves_of(game) for game in made])
    report("expectimax.py", games_of(example("expectimax.py"), [4], count, LONGEST))
    report("greedy.py, every size", games_of(example("greedy.py"), SIZES, count, LONGEST))
    report("random, every size", games_of(players.at_random, SIZES, count, LONGEST))
    report("corner, every size", games_of(players.into_corner, SIZES, count, LONGEST))
    report("two keys, every size", games_of(two_keys, SIZES, count, LONGEST))
    print("The coach's own judgement of a board, one move ahead")
    for size in SIZES:
        moves = 10**9 if size == 4 else LONGEST
        report(f"{size}x{size}", games_of(opponent("coach"), [size], count, moves))


def margin() -> None:
    print(f"Simulated games of {SIMULATED_MOVES:,} close calls, each agreed with by chance")
    chance = Random(0)

    def stretch(share: float, numbers: range) -> Iterable[Any]:
        """Evidence in place of each board, and directions with no rhythm."""
        return ((1 if chance.random() < share else -OWN_MOVE, number) for number in numbers)

    with patch.object(agreement, "evidence", lambda weight, *_: weight):
        for share in (0.6, 0.7, 0.75, 0.8, 0.85, 0.9, 0.95):
            refused = sum(
                agreement.like_the_coach(
                    SIMULATED_MOVES, partial(stretch, share), Spawn.EVEN, chance
                )
                for _ in range(SIMULATED_GAMES)
            )
            print(f"  {share:.0%} agreed: {refused:,} of {SIMULATED_GAMES:,} refused", flush=True)


def main(count: int = 2) -> None:
    others(count)
    whole_games(count)
    print("Refused, by the length of a stretch of the coach's moves")
    with patch.object(agreement, "suggest", suggest):
        for advice in (hints, strongest, mixed, slipping):
            stretches(f"4x4, {advice.__name__}", advice, [4], count)
        stretches("5x5 to 8x8", hints, SIZES[2:], (count + 1) // 2)
    margin()


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
