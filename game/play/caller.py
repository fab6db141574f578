"""The player behind one request: reading them, and changing them by optimistic locking."""

import random
import time
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from game.play.devices.labels import label_of
from game.play.draft import Draft
from game.play.errors import NoGame, NotFound, NotPossible
from game.store import devices, players
from game.store.database import Database
from game.store.documents.game import SavedGame
from game.store.errors import Damaged, Unavailable
from game.store.players import Player

_PATIENCE_SECONDS = 5
_LONGEST_PAUSE_SECONDS = 0.003

Result = TypeVar("Result")


def patience_deadline() -> float:
    return time.monotonic() + _PATIENCE_SECONDS


class Caller:
    def __init__(
        self,
        database: Database,
        session_id: str,
        user_agent: str,
        player: Player,
        on_saved: Callable[[Player], None],
        charge: Callable[[int], None],
    ) -> None:
        """`charge` is told how many bytes a change would add, and raises to refuse it."""
        self.database = database
        self.player = player
        self.session_id = session_id
        self._user_agent = user_agent
        self._on_saved = on_saved
        self._charge = charge

    @property
    def label(self) -> devices.Label:
        return label_of(self._user_agent)

    def draft(self) -> Draft:
        """The player as last loaded or saved."""
        return Draft(self.database, self.player)

    def find(self, game_id: str) -> SavedGame:
        return self.change(lambda draft: draft.find(game_id))

    def change(self, work: Callable[[Draft], Result]) -> Result:
        """Do some work on a draft and save it, if it changed anything.

        If another request has changed the player meanwhile, the work is done again on the newer
        state. So it must be quick: do anything slow before this, or after.
        """
        deadline = patience_deadline()
        while True:
            draft = self.draft()
            try:
                result = work(draft)
            except (Damaged, NotFound, NotPossible):
                # Another request may just have removed the moves or game that this was reading.
                if not self._reload() or time.monotonic() > deadline:
                    raise
                continue
            if not draft.changed or self._save(draft):
                return result
            self.recover_from_collision(deadline)

    def recover_from_collision(self, deadline: float) -> None:
        """Get ready for another try at a change that could not be saved."""
        if time.monotonic() > deadline:
            raise Unavailable("too many requests are changing one player at once")
        time.sleep(random.uniform(0, _LONGEST_PAUSE_SECONDS))  # so as not to collide again
        self._reload()

    def become(self, player: Player) -> None:
        """Note that this is the browser's player, as just saved."""
        self.player = player
        self._on_saved(player)

    def _save(self, draft: Draft) -> bool:
        if draft.new_bytes:
            self._charge(draft.new_bytes)
        if self.player.is_new:
            draft.writes.append(partial(devices.add, self.player.id, self.session_id, self.label))
        saved = players.save(self.database, self.player, draft.profile, draft.all_writes())
        if saved:
            self.become(saved)
        return saved is not None

    def _reload(self) -> bool:
        """Say whether the player had changed."""
        before = self.player
        if before.is_new:
            return False
        newest = players.load(self.database, self.session_id)
        if newest is None:
            raise NoGame
        self.player = newest
        return (newest.id, newest.version) != (before.id, before.version)
