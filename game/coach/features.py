"""What the network looks at: groups of cells on the 4x4 board, in all eight symmetries.

Each group's tiles pick one weight, and a board's value is the sum of the weights picked.
"""

from collections.abc import Sequence

from game import Board
from game.engine.symmetry import symmetries

Tuples = Sequence[Sequence[int]]

#: The network tells empty cells and tiles up to 16384 apart. Larger ones count as 16384.
LEVELS = 15

#: Two rectangles and three lines with a hook. Four groups of six would not fit in memory.
TUPLES: Tuples = (
    (0, 1, 2, 4, 5, 6),
    (4, 5, 6, 8, 9, 10),
    (0, 1, 2, 3, 4),
    (4, 5, 6, 7, 8),
    (0, 1, 2, 3, 5),
)

#: The networks that learn from fallible play are smaller, and tell tiles apart up to 4096.
PUPIL_LEVELS = 13
PUPIL_TUPLES: Tuples = ((0, 1, 2, 3, 4), (4, 5, 6, 7, 8), (0, 1, 2, 4, 5), (4, 5, 6, 8, 9))


def weight_count(tuples: Tuples, levels: int = LEVELS) -> int:
    return sum(int(levels ** len(cells)) for cells in tuples)


def index_parts(tuples: Tuples, levels: int = LEVELS) -> list[list[list[int]]]:
    """For each pair of neighbouring cells and its 256 contents, its share of every index.

    The indices of a board's weights are the sum of its eight pairs' shares. A pair's content
    is the first cell's power plus 16 times the second's.
    """
    # The shipped networks were trained in this order, which decides how their sums are rounded.
    quarter_turn = symmetries(Board(bytes(range(16))))[2]
    starts, steps = [], []
    for number, cells in enumerate(tuples):
        for turned in symmetries(quarter_turn):
            starts.append(weight_count(tuples[:number], levels))
            steps.append({turned.powers[cell]: levels**place for place, cell in enumerate(cells)})
    return [
        [
            [
                start * (first == 0)
                + min(content % 16, levels - 1) * step.get(first, 0)
                + min(content // 16, levels - 1) * step.get(first + 1, 0)
                for start, step in zip(starts, steps, strict=True)
            ]
            for content in range(256)
        ]
        for first in range(0, 16, 2)
    ]
