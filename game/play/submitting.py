"""Offering an ending to a leaderboard, once its score is checked by replaying it from its seed."""

import secrets
from collections.abc import Callable
from typing import TypeVar

from game import Position
from game.play import slow_reading
from game.play.draft import Draft, ending_of
from game.play.errors import NotPossible
from game.play.past import Past
from game.play.visit import Visit
from game.store.documents.game import Fact, SavedGame, Submission
from game.store.errors import Damaged
from game.store.leaderboard.entries import Entry

Result = TypeVar("Result")


def once_verified(
    visit: Visit,
    find: Callable[[Draft], SavedGame],
    enter: Callable[[Draft, SavedGame], Result],
) -> Result:
    """Replay the ending that `find` gives, and `enter` it if that leads to what is stored."""
    checked = visit.change(find)
    slow_reading.run(visit, _verify, checked)

    def work(draft: Draft) -> Result:
        game = find(draft)
        if game.position != checked.position:
            raise NotPossible("The game changed while its score was checked. Ask again.")
        return enter(draft, game)

    return visit.change(work)


def entry_of(
    draft: Draft, game: SavedGame, submission: Submission, leaderboard: str, token: str = ""
) -> Entry:
    ending = ending_of(game)
    return Entry(
        id=secrets.token_hex(8),
        leaderboard=leaderboard,
        link=game.challenge.token if game.challenge else None,
        player_id=draft.player.id,
        ending=ending.key,
        token=token,
        name=submission.name,
        score=ending.score,
        top_tile=game.position.board.top_tile,
        moves=ending.moves,
        undone=game.has(Fact.UNDO),
        hinted=game.has(Fact.HELP),
        submitted=submission.time,
    )


def _verify(draft: Draft, game: SavedGame) -> None:
    ending, past = ending_of(game), Past(draft.database, game)
    position = opening = Position.opening(game.rules, game.seed, past.given_board())
    for reached, _ in past.walk(opening, ending.moves):
        position = reached
    if position != game.position:
        raise Damaged(f"game {game.id} does not replay to its stored board and score")
