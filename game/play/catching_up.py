"""Moves that say which game and move they go on from, as those made with no connection do.

The stored game shows how many of them have landed, so they can be sent any number of times. If it
has gone another way meanwhile, the rest go into a copy.
"""

from base64 import urlsafe_b64encode
from collections.abc import Sequence
from hashlib import blake2b
from typing import NamedTuple

from msgspec.structs import replace

from game import Board, Game, IllegalMove, Malformed, Position, Record, Rules, Step
from game.engine.spawn import Tile, place
from game.play import copying, moving, slow_reading, starting, undoing
from game.play.caller import Caller
from game.play.draft import Draft
from game.play.errors import NotPossible, Stale
from game.play.idempotency import Idempotency, digest
from game.play.move_log import MoveLog
from game.play.moving import Moves, Played
from game.store import games
from game.store.documents.game import ID_LENGTH, SavedGame, Unranked

#: A copy of a request that is overtaken by more than this many others has long timed out.
_REMEMBERED = 8


class Start(NamedTuple):
    game_id: str
    moves: int | None  #: by default, all that the game has
    board: list[list[int]] | None  #: as the sender saw it there
    unanswered: str | None  #: the idempotency key of the sender's last request, if it got no answer


def begin(caller: Caller, idempotency: Idempotency, rules: Rules, tiles: Sequence[Tile]) -> Played:
    """Start a game that opened with these tiles, unless this request has done so before."""
    powers = bytes(rules.size**2)
    try:
        for tile in tiles:
            powers = place(powers, tile)
    except IllegalMove as error:
        raise Malformed(f"tiles cannot open a game: {error}.") from None
    opening = Game.new(spawn=rules.spawn, board=Board(powers).rows).position
    game = replace(starting.dealt(opening), seeded=False).marked(Unranked.OFFLINE)
    if idempotency.idempotency_key:
        # A receipt lasts only until the next change, but the same id is found for ever.
        asked = f"{caller.player.id} {idempotency.idempotency_key} {rules} {tiles}"
        hashed = urlsafe_b64encode(blake2b(asked.encode()).digest())
        game = replace(game, id=hashed[:ID_LENGTH].decode())

    def work(draft: Draft) -> Played:
        if not draft.get(game.id):
            starting.start(draft, game)
            draft.profile.receipt = None
        return Played(draft.profile, [], game.id)

    return caller.change(work)


def go_on(caller: Caller, idempotency: Idempotency, start: Start, moves: Moves) -> Played:
    def work(draft: Draft) -> Played:
        if idempotency.is_latest(draft):
            return moving.play_once(draft, idempotency, moves)._replace(landed_in=draft.game.id)
        game = draft.find(start.game_id)
        request = digest(f"{idempotency.idempotency_key} {start[:2]} {moves}")
        if request in game.landed:
            return Played(draft.profile, [], game.id)
        base = _position(draft, game, start)
        steps = [step for _, step in moves.steps_from(base)]
        landed = 0
        if _is_as_the_sender_left_it(draft, game, idempotency, start):
            undoing.go_back(draft, base.moves)
        else:
            landed, game = _furthest(draft, game, base, steps)
            if landed == len(steps):
                return Played(draft.profile, steps, game.id)
            if idempotency.rev not in (None, draft.profile.rev) and not moves.tiles:
                raise Stale(draft.profile)  # their player has not seen these moves
            _put_in_play_at(draft, game, base.moves + landed)
        rest = steps[landed:]
        tiles = [step.spawn for step in rest] if moves.tiles else []
        directions = [step.direction for step in rest]
        moving.play(draft, moves._replace(directions=directions, tiles=tiles))
        if moves.tiles and idempotency.idempotency_key and draft.game.id == start.game_id:
            remembered = (*draft.game.landed, request)[-_REMEMBERED:]
            draft.profile.game = replace(draft.game, landed=remembered)
        moving.leave_receipt(draft, idempotency, moves, steps)
        return Played(draft.profile, steps, draft.game.id)

    return caller.change(work)


def record_so_far(caller: Caller, game_id: str) -> Record:
    """All that a page needs to undo with no connection. It tells nothing of the tiles to come."""
    return slow_reading.run(caller, _record, caller.find(game_id))


def _record(draft: Draft, game: SavedGame) -> Record:
    return MoveLog(draft.database, game).record(with_seed=False)


def _position(draft: Draft, game: SavedGame, start: Start) -> Position:
    moves = game.moves if start.moves is None else start.moves
    if moves <= game.moves + game.ahead:
        position = MoveLog(draft.database, game).position(moves)
        if start.board in (None, position.board.rows):
            return position
    raise NotPossible(
        f"That game has no such position after {moves:,} moves. Send its moves from an earlier one."
    )


def _is_as_the_sender_left_it(
    draft: Draft, game: SavedGame, idempotency: Idempotency, start: Start
) -> bool:
    """If so, any later moves that it has are ones that the sender undid, or never saw played."""
    receipt = draft.profile.receipt
    by_sender = receipt is not None and receipt.idempotency_key == start.unanswered
    return game.id == draft.game.id and (by_sender or idempotency.rev == draft.profile.rev)


def _furthest(
    draft: Draft, game: SavedGame, base: Position, steps: list[Step]
) -> tuple[int, SavedGame]:
    """How many of the steps have landed, and where: in the game, or else in one of its copies."""
    copies = draft.up_to_date(games.copies(draft.database, game.family or game.id, listed=True))
    others = [copy for copy in copies if copy.seed == game.seed and copy.id != game.id]
    found = ((_steps_in(draft, one, base, steps), one) for one in (game, *others))
    return max(found, key=lambda one: one[0])


def _steps_in(draft: Draft, game: SavedGame, base: Position, steps: list[Step]) -> int:
    log, last = MoveLog(draft.database, game), game.moves + game.ahead
    if base.moves > last or log.position(base.moves) != base:
        return 0
    stored = [step for _, step in log.walk(base, min(last, base.moves + len(steps)))]
    return next((count for count, step in enumerate(stored) if step != steps[count]), len(stored))


def _put_in_play_at(draft: Draft, game: SavedGame, moves: int) -> None:
    """The game itself if it stands there, or else a copy, so that no other device loses a move."""
    if game.moves != moves:
        copy = copying.with_same_tiles(draft, game).marked(Unranked.UNDO)
        game = undoing.seek(draft, copy, MoveLog(draft.database, game), moves)
    starting.resume(draft, game)
