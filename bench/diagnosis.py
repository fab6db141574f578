"""How often a review names the habit that a model player lacks, and what following it gains.

`python -m bench.diagnosis tuning` uses the styles and seeds that the thresholds were fixed on.
"""

import random
import sys
from collections import Counter
from statistics import fmean

from game import Game, Position
from game.coach.diagnosis import Tally
from game.coach.habits import Habit
from game.engine.record import replay
from harness.habit_players import HELD_OUT, TUNED, Style, play

#: For each style. The four corners take turns.
GAMES, LEARNERS, REVIEWS = 36, 12, 6


def focus_of(game: Game) -> Habit | None:
    tally, before = Tally(), Position.opening(game.rules, game.position.seed)
    for after, step in replay(before, game.history):
        tally.add(after.moves, before.board, game.rules.spawn, step.direction)
        before = after
    focus = tally.focus(game.rules.spawn)
    return focus.habit if focus else None


def named(styles: dict[str, Style], games_each: int) -> None:
    for lacking in (*Habit, None):
        games = [
            play(f"{name} {lacking} {number}", set(Habit) - {lacking}, style, number % 4)
            for name, style in styles.items()
            for number in range(games_each)
        ]
        found = Counter(map(focus_of, games))
        shares = ", ".join(f"{one} {found[one] / len(games):.0%}" for one in (*Habit, None))
        score = fmean(game.score for game in games)
        print(f"lacks {lacking}: {len(games)} games, mean {score:,.0f}; {shares}", flush=True)


def learner(name: str, style: Style, corner: int, reviewed: bool) -> list[int]:
    """The score of each game, from the one before the first review to that after the last."""
    chance, scores = random.Random(name), []
    habits: set[Habit] = set()
    for number in range(REVIEWS + 1):
        game = play(f"{name} {number}", habits, style, corner)
        scores.append(game.score)
        if number < REVIEWS and (told := focus_of(game) if reviewed else chance.choice([*Habit])):
            habits.add(told)
    return scores


def learning(styles: dict[str, Style]) -> None:
    for title, reviewed in (("told by reviews", True), ("told at random", False)):
        learners = [
            learner(f"learner {name} {number}", style, number % 4, reviewed)
            for name, style in styles.items()
            for number in range(LEARNERS)
        ]
        means = [fmean(scores) for scores in zip(*learners, strict=True)]
        steps = " → ".join(f"{mean:,.0f}" for mean in means)
        print(f"{len(learners)} {title}: {steps}; {means[-1] / means[0]:.1f} times", flush=True)


def main() -> None:
    if sys.argv[1:] == ["tuning"]:
        named(TUNED, GAMES // 3)
    else:
        named(HELD_OUT, GAMES)
        learning(HELD_OUT)


if __name__ == "__main__":
    main()
