"""Playing a shared game to beat its score, and each link's own table of results."""

import secrets
import time
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from game import Game, Position
from game.play import names, replays, starting
from game.play.draft import Draft
from game.play.errors import NotFound, NotPossible
from game.play.once import Once
from game.play.past import Past
from game.play.verifying import Verifying, once_verified
from game.play.visit import Visit
from game.store import results
from game.store.documents import Challenge, Origin, Progress, SavedGame, Submission
from game.store.links import Shared
from game.store.results import MOST_RESULTS, NoRoom, Result


class Row(NamedTuple):
    """A result as one visitor sees it."""

    rank: int
    result: Result
    own: bool
    removable: bool


class Table(NamedTuple):
    shared: Shared
    own_link: bool
    rows: list[Row]
    full: bool


def take_up(visit: Visit, once: Once, token: str) -> Progress:
    """Start the game that a link shows, with its score as the one to beat."""
    target = replays.shared(visit, token).game
    given = Past(visit.database, target).given_board()
    game = Game(Position.opening(target.rules, target.seed, given), given)
    origin, challenge = Origin.BOARD if given else Origin.SEED, Challenge(token, target.score)
    return once.change(
        visit,
        f"challenge {token}",
        lambda draft: starting.start(draft, game, origin, challenge=challenge),
    )


def table(visit: Visit, token: str) -> Table:
    shared, viewer = replays.shared(visit, token), visit.player.id
    found = results.load(visit.database, token)
    scores = [result.score for result in found]
    rows = [
        Row(
            rank=scores.index(result.score) + 1,
            result=result,
            own=result.player_id == viewer,
            removable=viewer in (result.player_id, shared.owner_id),
        )
        for result in found
    ]
    return Table(shared, shared.owner_id == viewer, rows, len(rows) >= MOST_RESULTS)


def enter(visit: Visit, game_id: str, name: str) -> Table | Verifying:
    """Offer a finished challenge to its link's table. Offering it again changes nothing."""
    name = names.clean(name)

    def offer(draft: Draft, game: SavedGame) -> str:
        token = _challenge_of(game).token
        replays.shared(visit, token)
        if not game.submission:
            draft.amend(replace(game, submission=Submission(name, "", time.time())))
            draft.writes.append(partial(results.offer, _result(draft, game, name)))
        return token

    try:
        outcome = once_verified(visit, lambda draft: draft.finished_game(game_id), offer)
    except NoRoom:
        raise NotPossible(
            f"This table is full, at {MOST_RESULTS} results. The link's owner can remove some."
        ) from None
    return outcome if isinstance(outcome, Verifying) else table(visit, outcome)


def remove(visit: Visit, token: str, result_id: str) -> Table:
    """The link's owner may remove any result, and a player their own."""

    def work(draft: Draft) -> None:
        if not any(
            row.removable and row.result.id == result_id for row in table(visit, token).rows
        ):
            raise NotFound("This table has no result with this id that you may remove.")
        draft.writes.append(partial(results.remove, result_id))

    visit.change(work)
    return table(visit, token)


def _challenge_of(game: SavedGame) -> Challenge:
    if game.challenge is None:
        raise NotPossible("This game is no challenge. Start one from a shared link.")
    return game.challenge


def _result(draft: Draft, game: SavedGame, name: str) -> Result:
    return Result(
        id=secrets.token_hex(8),
        token=_challenge_of(game).token,
        player_id=draft.player.id,
        name=name,
        score=game.score,
        top_tile=game.position.board.top_tile,
        moves=game.moves,
        undone=game.undone,
        hinted=game.hinted,
        submitted=time.time(),
    )
