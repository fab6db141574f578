"""Playing moves in the game in play."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from game import Direction, Step
from game.engine.slide import LETTERS
from game.play import achievements, calendar, endings, policy
from game.play.draft import Draft
from game.play.errors import NotPossible
from game.play.once import Once, check_same_request
from game.play.past import Past
from game.play.visit import Visit
from game.store.documents import CHUNK, Chunk, Progress

MOST_MOVES = 1_000_000


class Played(NamedTuple):
    progress: Progress
    steps: list[Step]


def move(
    visit: Visit,
    once: Once,
    directions: Sequence[Direction],
    *,
    extend: bool = False,
    until_won: bool = False,
) -> Played:
    """With `extend`, the directions may begin with those already played under the same key.

    With `until_won`, none is played once the game is won.
    """

    def work(draft: Draft) -> Played:
        steps, done = [], 0
        if receipt := once.earlier_receipt(draft):
            done = receipt.dirs if extend else len(directions)
            check_same_request(receipt, " ".join(directions[:done]))
            steps = Past(draft.database, draft.game).last_steps(receipt.steps)
        steps += _play(draft, directions[done:], until_won)
        once.leave_receipt(draft, " ".join(directions), len(directions), len(steps))
        return Played(draft.progress, steps)

    return visit.change(work)


def _play(draft: Draft, directions: Sequence[Direction], until_won: bool) -> list[Step]:
    """Play each direction in turn. Those that change nothing are passed over."""
    game = draft.game
    position, chunk = game.position, game.chunk
    steps = []
    for direction in directions:
        if until_won and position.won:
            break
        position, step = position.move(direction)
        if step is None:
            continue
        if position.moves > MOST_MOVES:
            raise NotPossible(f"A game holds at most {MOST_MOVES:,} moves. Start a new one.")
        steps.append(step)
        earlier = chunk.moves[: (position.moves - 1) % CHUNK]  # without any that were undone
        chunk = replace(chunk, moves=earlier + LETTERS[direction])
        if position.moves % CHUNK == 0:
            draft.keep_chunk(game, chunk)
            chunk = Chunk(chunk.number + 1, position.board.powers, position.score)
    if steps:
        if game.ahead:
            draft.drop_chunks_after(game, chunk.number)
        if policy.board_closed(game.day):
            game = replace(game, late=True)
        draft.put_in_play(game.at(position, chunk))
        achievements.credit(draft)
        if (today := calendar.today()) != draft.progress.last_move:
            draft.update(last_move=today)
        if position.over:
            endings.end(draft)
    return steps
