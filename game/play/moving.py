"""Playing moves in the game in play."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from game import Direction, Step
from game.engine.slide import LETTERS
from game.play import copying, earning, policy
from game.play.caller import Caller
from game.play.draft import Draft
from game.play.errors import NotPossible
from game.play.idempotency import Idempotency, check_same_request
from game.play.move_log import MoveLog
from game.store import chunks
from game.store.documents.game import CHUNK, Chunk
from game.store.documents.profile import Profile

MOST_MOVES = 1_000_000


class Played(NamedTuple):
    profile: Profile
    steps: list[Step]


def move(
    caller: Caller,
    idempotency: Idempotency,
    directions: Sequence[Direction],
    *,
    extend: bool = False,
    until_won: bool = False,
) -> Played:
    """With `extend`, the directions may begin with those of an earlier copy of the request.

    With `until_won`, none is played once the game is won.
    """

    def work(draft: Draft) -> Played:
        steps, done = [], 0
        if receipt := idempotency.earlier_receipt(draft):
            done = receipt.dirs if extend else len(directions)
            check_same_request(receipt, " ".join(directions[:done]))
            steps = MoveLog(draft.database, draft.game).last_steps(receipt.steps)
        steps += _play(draft, directions[done:], until_won)
        idempotency.leave_receipt(draft, " ".join(directions), len(directions), len(steps))
        return Played(draft.profile, steps)

    return caller.change(work)


def _play(draft: Draft, directions: Sequence[Direction], until_won: bool) -> list[Step]:
    """Play each direction in turn. Those that change nothing are passed over."""
    before = draft.game
    position, chunk = before.position, before.chunk
    steps, full_chunks = [], []
    for direction in directions:
        if until_won and position.won:
            break
        kept = position.moves % CHUNK  # any after these were undone
        position, step = position.move(direction)
        if step is None:
            continue
        if position.moves > MOST_MOVES:
            raise NotPossible(f"A game holds at most {MOST_MOVES:,} moves. Start a new one.")
        steps.append(step)
        letters = chunk.moves[:kept] + LETTERS[direction]
        chunk = Chunk(chunk.number, chunk.powers, chunk.score, letters, chunk.tiles[:kept])
        if len(letters) == CHUNK:
            full_chunks.append(chunk)
            chunk = Chunk(chunk.number + 1, position.board.powers, position.score)
    if not steps:
        return steps
    game = policy.as_of_now(before).at(position, chunk)
    if copying.return_to_parent(draft, game):
        return steps
    for full in full_chunks:
        draft.save_chunk(game, full)
    if before.ahead:
        draft.writes.append(partial(chunks.drop, game.id, chunk.number + 1))
    draft.put_in_play(earning.after_moves(before, game, steps))
    earning.credit(draft.profile)
    return steps
