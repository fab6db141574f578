"""How often a review names the habit that a model player lacks, and what following it gains.

The players are those of harness/thumb_players.py, on which nothing was tuned, and a strong program
that sometimes slips. `python -m bench.diagnosis tuning` takes those of harness/rule_players.py.
"""

import random
import sys
from collections import Counter
from collections.abc import Iterable
from statistics import fmean

from game import Game, Position, Spawn
from game.coach.habits import Habit
from game.coach.review import Review
from game.engine.record import replay
from harness import compiled_players, rule_players
from harness.thumb_players import PLAYERS, play

#: For each kind of player. The spawn rules take turns.
GAMES, LEARNERS, REVIEWS = 30, 6, 4
STRONG_GAMES, SLIPS = 8, (0.002, 0.01, 0.02)
_SPAWNS = (Spawn.EVEN, Spawn.CLASSIC)


def focus_of(game: Game) -> Habit | None:
    """What its review would name, without the search for its other mistakes."""
    review, spawn = Review.of_game_ending_in(game.position), game.rules.spawn
    before = Position.opening(game.rules, game.position.seed)
    for after, step in replay(before, game.history):
        review.add(before.board, before.score, spawn, step.direction)
        before = after
    diagnosis = review.diagnose(spawn)
    return diagnosis[0] if diagnosis else None


def report(title: str, groups: dict[str, list[Game]], lacking: Habit | None) -> None:
    """A mean can hide a kind of player who is misread, so each kind has its own count too."""
    named = {kind: Counter(map(focus_of, games)) for kind, games in groups.items()}
    total = sum(named.values(), Counter[Habit | None]())
    shares = ", ".join(f"{one} {total[one] / total.total():.0%}" for one in (*Habit, None))
    each = ", ".join(f"{kind} {found[lacking]}/{found.total()}" for kind, found in named.items())
    score = fmean(game.score for games in groups.values() for game in games)
    print(f"{title}, mean score {score:,.0f}: {shares}\n  right: {each}", flush=True)


def unseen_games(lacking: Habit | None) -> dict[str, list[Game]]:
    habits = set(Habit) - {lacking}
    return {
        name: [play(f"{name} {lacking} {n}", habits, player, _SPAWNS[n % 2]) for n in range(GAMES)]
        for name, player in PLAYERS.items()
    }


def tuning_games(lacking: Habit | None) -> dict[str, list[Game]]:
    habits = set(Habit) - {lacking}
    return {
        name: [
            rule_players.play(f"{name} {lacking} {n}", habits, rules, _SPAWNS[n % 2])
            for n in range(GAMES)
        ]
        for name, rules in rule_players.CHECKLISTS.items()
    }


def strong_games() -> dict[str, list[Game]]:
    return {
        f"{slips:.1%} slips": [
            compiled_players.slipping_game(f"strong {slips} {n}", _SPAWNS[n % 2], slips)
            for n in range(STRONG_GAMES)
        ]
        for slips in SLIPS
    }


def learner(kind: str, seed: str, reviewed: bool) -> Iterable[int]:
    """The score of each game, from the one before the first review to that after the last."""
    chance = random.Random(seed)
    habits: set[Habit] = set()
    for number in range(REVIEWS + 1):
        game = play(f"{seed} {number}", habits, PLAYERS[kind], Spawn.EVEN)
        yield game.score
        if number < REVIEWS and (told := focus_of(game) if reviewed else chance.choice([*Habit])):
            habits.add(told)


def learning() -> None:
    for title, reviewed in (("told by reviews", True), ("told at random", False)):
        seeds = [(kind, f"learner {kind} {n}") for kind in PLAYERS for n in range(LEARNERS)]
        learners = [learner(kind, seed, reviewed) for kind, seed in seeds]
        means = [fmean(scores) for scores in zip(*learners, strict=True)]
        steps = " → ".join(f"{mean:,.0f}" for mean in means)
        print(f"{len(learners)} {title}: {steps}; {means[-1] / means[0]:.1f} times", flush=True)


def main() -> None:
    tuning = sys.argv[1:] == ["tuning"]
    for lacking in (*Habit, None):
        report(f"lacks {lacking}", (tuning_games if tuning else unseen_games)(lacking), lacking)
    if not tuning:
        report("strong", strong_games(), None)
        learning()


if __name__ == "__main__":
    main()
