"""How many hints say what their move achieves, on the boards of model players.

python -m bench.reasons
"""

import random
from collections import Counter
from collections.abc import Iterator

from game import Board, Game, Spawn
from game.coach.habits import Habit
from game.coach.teaching import suggest
from game.engine.slide import BY_LETTER
from harness import habit_players

BOARDS = 1000
_GAMES = 24
PLAYERS = {
    "No habit": [],
    "Corner": [Habit.CORNER],
    "Corner and order": [Habit.CORNER, Habit.ORDER],
    "All four": [*Habit],
}


def boards_of(habits: list[Habit], name: str) -> Iterator[Board]:
    """Every board on which such a player moved, in all styles and corners."""
    styles = list(habit_players.STYLES.values())
    for number in range(_GAMES):
        seed = f"{name} {number}"
        played = habit_players.play(seed, habits, styles[number % len(styles)], number % 4)
        game = Game.new(seed=seed)
        for letter in played.record.moves:
            yield game.board
            game, _ = game.move(BY_LETTER[letter])


def main() -> None:
    print(
        "| Habits | Says what it achieves | And marks tiles | Admits a cost | Not the strongest |"
    )
    print("| --- | --- | --- | --- | --- |")
    for name, habits in PLAYERS.items():
        counts: Counter[str] = Counter()
        for board in random.Random(name).sample([*boards_of(habits, f"hints {name}")], BOARDS):
            hint = suggest(board, Spawn.EVEN)
            specific = hint.reason.points[0].kind not in ("general", "safer")
            counts["specific"] += specific
            counts["marked"] += specific and bool(hint.reason.marked)
            counts["caveat"] += bool(hint.reason.caveat)
            counts["differs"] += hint.direction != hint.strongest.direction
        print(f"| {name} |", *(f"{count / BOARDS:.1%} |" for count in counts.values()))


if __name__ == "__main__":
    main()
