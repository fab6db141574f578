"""Loading a session's player, and saving one only if nobody else has since."""

import logging
import secrets
import time
from collections.abc import Callable, Sequence
from typing import NamedTuple

from sqlalchemy import ClauseElement, Connection, LargeBinary, bindparam, cast, literal, select

from game.store.database import Database
from game.store.documents import decode, encode
from game.store.documents.game import SavedGame
from game.store.documents.profile import Profile
from game.store.errors import Damaged
from game.store.migrate import FORMAT_IS_OURS, check_format, writing
from game.store.tables import damaged, devices, join_keys, players

log = logging.getLogger(__name__)

DAY = 86_400

#: More than a page of SQLite's, so that a trial row needs room that the file may not have.
_TRIAL_BYTES = 8192

#: Something else to write in the same transaction as the player.
Write = Callable[[Connection], object]


class Player(NamedTuple):
    """A player's row, as it was loaded or saved."""

    id: str
    version: int = 0  #: how often the row has been saved
    seen: int = 0  #: when they were last here; for a session, in that browser
    profile: Profile | None = None  #: None for a newcomer, and after damage

    @classmethod
    def newcomer(cls) -> "Player":
        return cls(secrets.token_hex(16), seen=int(time.time()))

    @property
    def is_new(self) -> bool:
        """Whether they have no row yet."""
        return self.version == 0

    @property
    def game(self) -> SavedGame | None:
        """The game in play."""
        return self.profile.game if self.profile else None


_ROW = select(players.c.id, players.c.version, cast(players.c.data, LargeBinary))
_BY_SESSION = _ROW.add_columns(devices.c.used).where(
    devices.c.id == bindparam("digest"), players.c.id == devices.c.player_id
)
_BY_KEY = _ROW.add_columns(players.c.seen).where(
    join_keys.c.digest == bindparam("digest"), players.c.id == join_keys.c.player_id
)
_SWAP = players.update().where(
    players.c.id == bindparam("player"), players.c.version == bindparam("read"), FORMAT_IS_OURS
)


def load(database: Database, session_id: str) -> Player | None:
    """None if the session has no player, or no longer. Damaged data is set aside."""
    return _load(database, _BY_SESSION, session_id)


def load_by_key(database: Database, key_digest: str) -> Player | None:
    return _load(database, _BY_KEY, key_digest)


def _load(database: Database, query: ClauseElement, digest: str) -> Player | None:
    found, _ = database.run(query, {"digest": digest})
    if found is None:
        return None
    player_id, version, data, seen = found
    try:
        profile = None if data is None else decode(data, Profile)
        return Player(player_id, version, seen or 0, profile)
    except Damaged as error:
        _set_aside(database, player_id, version, error)
        return _load(database, query, digest)


def save(
    database: Database,
    player: Player,
    profile: Profile,
    writes: Sequence[Write] = (),
    merged_in: Player | None = None,
) -> Player | None:
    """Store the profile and the writes, or nothing and give None if the row has changed.

    The row of a player whom the writes have `merged_in` must not have changed either.
    """
    saved = Player(player.id, player.version + 1, player.seen, profile)
    unchanged = {"player": player.id, "read": player.version}
    values = {"version": saved.version, "data": encode(profile)}
    if not writes:  # nearly every move
        _, count = database.run(_SWAP, unchanged | values)
        if not count:
            with database.connect() as connection:
                check_format(connection)
        return saved if count else None
    with writing(database, alone=merged_in is not None) as connection:
        if merged_in and not _lock_unchanged(connection, player, merged_in):
            return None
        if player.is_new:
            connection.execute(players.insert(), {"id": player.id, "seen": player.seen, **values})
        elif not connection.execute(_SWAP, unchanged | values).rowcount:
            return None
        for write in writes:
            write(connection)
    return saved


def note_use(database: Database, player_id: str, session_id: str) -> None:
    """A clock that is behind never makes a player look longer absent."""
    now = int(time.time())
    with writing(database) as connection:
        earlier = players.c.id == player_id, players.c.seen < now
        connection.execute(players.update().where(*earlier), {"seen": now})
        connection.execute(devices.update().where(devices.c.id == session_id), {"used": now})


def _lock_unchanged(connection: Connection, *both: Player) -> bool:
    query = select(players.c.id, players.c.version).where(
        players.c.id.in_([player.id for player in both])
    )
    found = connection.execute(query.with_for_update())
    return {tuple(row) for row in found} == {(player.id, player.version) for player in both}


def _set_aside(database: Database, player_id: str, version: int, error: Damaged) -> None:
    name = secrets.token_hex(8)
    unchanged = players.c.id == player_id, players.c.version == version
    copy = select(literal(name), players.c.id, literal(int(time.time())), players.c.data)
    with writing(database) as connection:
        if connection.scalar(select(players.c.id).where(*unchanged).with_for_update()):
            connection.execute(
                damaged.insert().from_select(damaged.c.keys(), copy.where(*unchanged))
            )
            emptied = {"version": version + 1, "data": None}
            connection.execute(players.update().where(*unchanged), emptied)
            log.error("%s: set aside as row %s of the table 'damaged'", error, name)


def try_saving(database: Database) -> None:
    """Raises Unavailable unless a row can be stored now. It leaves none."""
    row = {"id": secrets.token_hex(16), "version": 1, "seen": 0, "data": bytes(_TRIAL_BYTES)}
    with writing(database) as connection:
        connection.execute(players.insert(), row)
        connection.execute(players.delete().where(players.c.id == row["id"]))
