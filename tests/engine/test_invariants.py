from hypothesis import given
from hypothesis import strategies as st

from game import Board, Direction, Game, Record

sizes = st.integers(3, 8)
directions = st.sampled_from(Direction)
boards = (
    sizes.flatmap(lambda n: st.lists(st.integers(0, 4), min_size=n * n, max_size=n * n))
    .filter(any)
    .map(lambda powers: Board(bytes(powers)))
)
spawns = st.sampled_from(["even", "classic"])
games = st.builds(Game.new, size=sizes, spawn=spawns, seed=st.text()) | st.builds(
    Game.new, board=boards.map(lambda board: board.rows), spawn=spawns, seed=st.text()
)
#: Hypothesis draws bytes many times faster than a list.
keys = st.binary(min_size=20, max_size=120).map(
    lambda drawn: [[*Direction][byte % 4] for byte in drawn]
)


def worth(board):
    """The points it takes to build every tile from 2s."""
    return sum((power - 1) << power for power in board.powers if power)


@given(games, keys)
def test_tile_sum_grows_by_the_new_tile_and_score_by_the_merges(game, keys):
    for key in keys:
        after, step = game.move(key)
        new_tile = step.spawn[1] if step else 0
        assert sum(after.board.cells) == sum(game.board.cells) + new_tile
        free = 4 if new_tile == 4 else 0
        assert after.score - game.score == worth(after.board) - worth(game.board) - free
        game = after


@given(games, keys)
def test_step_alone_rebuilds_the_board(game, keys):
    for key in keys:
        cells = game.board.cells
        game, step = game.move(key)
        if step:
            lifted = [(target, cells[source]) for source, target in step.slides]
            for source, _ in step.slides:
                cells[source] = 0
            for target, value in lifted:
                cells[target] += value
            assert all(cells[cell] == value for cell, value in step.merges)
            assert cells[step.spawn[0]] == 0
            cells[step.spawn[0]] = step.spawn[1]
        assert cells == game.board.cells


@given(boards, directions)
def test_slides_turn_with_the_board(board, direction):
    def turned(board):
        return Board.from_rows([list(row) for row in zip(*board.rows[::-1], strict=True)])

    clockwise = {"left": "up", "up": "right", "right": "down", "down": "left"}
    slide, other = board.slide(direction), turned(board).slide(clockwise[direction])
    assert (slide and (turned(slide.board), slide.gained)) == (
        other and (other.board, other.gained)
    )


@given(games, keys)
def test_record_replays_to_the_same_game(game, keys):
    for key in keys:
        game, _ = game.move(key)
    assert Game.replay(Record.from_json(game.record.to_json())) == game
