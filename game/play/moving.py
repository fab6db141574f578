"""Playing moves in the game in play."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from game import Direction, Step
from game.engine.slide import LETTERS
from game.play import achievements, calendar, lines, policy
from game.play.draft import Draft
from game.play.errors import NotPossible
from game.play.idempotency import Idempotency, check_same_request
from game.play.past import Past
from game.play.visit import Visit
from game.store.documents.game import CHUNK, Chunk, Fact, Fork
from game.store.documents.profile import Profile

MOST_MOVES = 1_000_000


class Played(NamedTuple):
    profile: Profile
    steps: list[Step]


def move(
    visit: Visit,
    idempotency: Idempotency,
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
        if receipt := idempotency.earlier_receipt(draft):
            done = receipt.dirs if extend else len(directions)
            check_same_request(receipt, " ".join(directions[:done]))
            steps = Past(draft.database, draft.game).last_steps(receipt.steps)
        steps += _play(draft, directions[done:], until_won)
        idempotency.leave_receipt(draft, " ".join(directions), len(directions), len(steps))
        return Played(draft.profile, steps)

    return visit.change(work)


def _play(draft: Draft, directions: Sequence[Direction], until_won: bool) -> list[Step]:
    """Play each direction in turn. Those that change nothing are passed over."""
    game = draft.game
    line, position, chunk = game.line, game.position, game.line.chunk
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
            draft.save_chunk(line, chunk)
            chunk = Chunk(chunk.number + 1, position.board.powers, position.score)
    if not steps:
        return steps
    if game.ahead:
        draft.drop_chunks(line, first=chunk.number + 1)
    if line.fork and line.fork.chunk > line.chunk.number:
        game = replace(game, line=replace(line, fork=Fork(line.fork.parent, line.chunk.number)))
    if policy.daily_closed(game.day):
        game = game.noting(Fact.LATE)
    draft.put_in_play(game.at(position, chunk))
    draft.profile.last_move = calendar.today()
    achievements.credit(draft)
    save_if_ended(draft)
    return steps


def save_if_ended(draft: Draft) -> None:
    if draft.game.ending:
        lines.merge_equal(draft)
        draft.save(draft.game)
