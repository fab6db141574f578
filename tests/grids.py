"""Boards written as text, with rows separated by "/"."""


def grid(text, size=4):
    """Rows of numbers, filled up with empty rows and cells to `size`."""
    rows = [[int(value) for value in row.split()] for row in text.split("/")]
    rows += [[]] * (size - len(rows))
    return [row + [0] * (size - len(row)) for row in rows]


def filled(size, values):
    """Rows that hold these values in order, then empty cells."""
    cells = [*values, *[0] * size**2]
    return [cells[row * size :][:size] for row in range(size)]


VALUES = [2**power for power in range(1, 21)]
#: Left makes 2048.
ABOUT_TO_WIN = grid("1024 1024")
#: Left scores 16 and ends the game, whichever tile appears.
ABOUT_TO_LOSE = grid("8 8 32 64 / 32 64 128 256 / 64 128 256 512 / 128 256 512 1024")
