"""Playing moves in the game in play."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import zip_longest
from typing import NamedTuple

from msgspec.structs import replace

from game import Direction, IllegalMove, Malformed, Position, Step
from game.engine.slide import LETTERS
from game.engine.spawn import Tile, pack
from game.play import copying, earning, policy
from game.play.caller import Caller
from game.play.draft import Draft
from game.play.errors import NotPossible
from game.play.idempotency import Idempotency, check_same_request
from game.play.move_log import MoveLog
from game.store import chunks
from game.store.documents.game import CHUNK, Chunk, Unranked
from game.store.documents.profile import Profile

MOST_MOVES = 1_000_000


class Moves(NamedTuple):
    """What a request asks to have played."""

    directions: Sequence[Direction]
    tiles: Sequence[Tile] = ()  #: one for each direction, if the sender dealt them
    seconds: float | None = None  #: that they took, if they were made earlier
    extend: bool = False  #: the directions may begin with those of an earlier copy of the request
    until_won: bool = False  #: none is to be played once the game is won

    def steps_from(self, position: Position) -> Iterator[tuple[Position, Step]]:
        """A direction that changes nothing is passed over, unless it claims a tile."""
        for number, (direction, tile) in enumerate(zip_longest(self.directions, self.tiles), 1):
            if self.until_won and position.won:
                return
            try:
                position, step = position.move(direction, tile)
            except IllegalMove as error:
                raise Malformed(f"Move {number} ({direction}) breaks the rules: {error}.") from None
            if step:
                yield position, step
            elif tile:
                raise Malformed(f"Move {number} ({direction}) changes nothing, so has no tile.")

    def fingerprint(self, count: int) -> str:
        """Of so many, from the first."""
        return " ".join([*self.directions[:count], *map(str, self.tiles[:count])])


class Played(NamedTuple):
    profile: Profile
    steps: list[Step]
    landed_in: str | None = None  #: the game that has them, if the request said where they begin


def move(caller: Caller, idempotency: Idempotency, moves: Moves) -> Played:
    return caller.change(lambda draft: play_once(draft, idempotency, moves))


def play_once(draft: Draft, idempotency: Idempotency, moves: Moves) -> Played:
    steps, rest = [], moves
    if receipt := idempotency.earlier_receipt(draft):
        done = receipt.dirs if moves.extend else len(moves.directions)
        check_same_request(receipt, moves.fingerprint(done))
        steps = MoveLog(draft.database, draft.game).last_steps(receipt.steps)
        rest = moves._replace(directions=moves.directions[done:], tiles=moves.tiles[done:])
    steps += play(draft, rest)
    leave_receipt(draft, idempotency, moves, steps)
    return Played(draft.profile, steps)


def leave_receipt(draft: Draft, idempotency: Idempotency, moves: Moves, steps: list[Step]) -> None:
    count = len(moves.directions)
    idempotency.leave_receipt(draft, moves.fingerprint(count), count, len(steps))


def play(draft: Draft, moves: Moves) -> list[Step]:
    before = draft.game
    position, chunk = before.position, before.chunk
    steps, full_chunks = [], []
    for position, step in moves.steps_from(before.position):
        if position.moves > MOST_MOVES:
            raise NotPossible(f"A game holds at most {MOST_MOVES:,} moves. Start a new one.")
        steps.append(step)
        kept = (position.moves - 1) % CHUNK  # any after these were undone
        letters, tiles = chunk.moves[:kept] + LETTERS[step.direction], chunk.tiles[:kept]
        if moves.tiles:
            tiles = tiles.ljust(kept, b"\0") + bytes([pack(step.spawn)])
        chunk = Chunk(chunk.number, chunk.powers, chunk.score, letters, tiles)
        if len(letters) == CHUNK:
            full_chunks.append(chunk)
            chunk = Chunk(chunk.number + 1, position.board.powers, position.score)
    if not steps:
        return steps
    game = policy.as_of_now(before).at(position, chunk)
    if copying.return_to_parent(draft, game):
        return steps
    if moves.tiles:
        game = replace(game.marked(Unranked.OFFLINE), seeded=False)
    for full in full_chunks:
        draft.save_chunk(game, full)
    if before.ahead:
        draft.writes.append(partial(chunks.drop, game.id, chunk.number + 1))
    draft.put_in_play(earning.after_moves(before, game, steps, moves.seconds))
    earning.credit(draft.profile)
    return steps
