"""The moves that bring a game's first win, which comes before any number of points."""

from game import Board, Direction, Rules, Spawn


def wins_now(board: Board) -> list[Direction]:
    """The directions that make the goal tile, on a board that lacks it."""
    goal = Rules(board.size).goal
    if board.top_tile * 2 != goal:
        return []
    return [way for way, slide in board.options().items() if slide.board.top_tile == goal]


def wins_next(board: Board) -> list[Direction]:
    """The directions after which the next move wins, whichever tile comes."""
    if board.top_tile * 4 < Rules(board.size).goal:
        return []
    return [
        way
        for way, slide in board.options().items()
        if all(wins_now(tile.board) for tile in slide.board.new_tiles(Spawn.EVEN))
    ]


def soonest_wins(board: Board) -> list[Direction]:
    return wins_now(board) or wins_next(board)
