"""The links to public endings. An ending can have two: one for friends, and its entry's."""

import secrets
from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import Connection, func, select

from game.store import names, tables
from game.store.database import Database
from game.store.documents import decode
from game.store.documents.game import SavedGame
from game.store.tables import entries, games, links

_NAMED = links.outerjoin(tables.names, tables.names.c.id == links.c.name_id)
_NAME = tables.names.c.name


class Shared(NamedTuple):
    game: SavedGame
    owner_id: str
    name: str | None
    public: bool  #: it is the link of a leaderboard entry, so anyone can find it


class Sent(NamedTuple):
    """A link for friends, with the results of everyone but its owner."""

    game: SavedGame
    token: str
    name: str | None
    friends: int
    best_unseen: int | None  #: the highest score that came since its owner last looked

    @property
    def has_news(self) -> bool:
        return self.best_unseen is not None

    @property
    def newly_beaten(self) -> bool:
        return (self.best_unseen or 0) > self.game.score


def new_token() -> str:
    return secrets.token_urlsafe(16)


def load(database: Database, token: str) -> Shared | None:
    if not token.isprintable():  # PostgreSQL would choke on a NUL
        return None
    query = select(games.c.data, links.c.player_id, _NAME, links.c.public).select_from(_NAMED)
    for data, *rest in database.read(query.join(games).where(links.c.token == token)):
        return Shared(decode(data, SavedGame), *rest)
    return None


def names_of(database: Database, tokens: Collection[str]) -> dict[str, str | None]:
    """By token, for those links that are still there."""
    query = select(links.c.token, _NAME).select_from(_NAMED).where(links.c.token.in_(tokens))
    return {link.token: link.name for link in database.read(query)}


def token_of(database: Database, game_id: str, *, public: bool) -> str | None:
    query = select(links.c.token).where(links.c.game_id == game_id, links.c.public == public)
    return next((link.token for link in database.read(query)), None)


def sent_by(database: Database, player_id: str) -> list[Sent]:
    by_friend = (entries.c.link == links.c.token) & (entries.c.player_id != player_id)
    unseen = ~entries.c.seen
    best_unseen = select(func.max(entries.c.score)).where(by_friend, unseen).scalar_subquery()
    friends = select(func.count(entries.c.id)).where(by_friend).scalar_subquery()
    query = select(games.c.data, links.c.token, _NAME, friends, best_unseen).select_from(_NAMED)
    rows = database.read(query.join(games).where(links.c.player_id == player_id, ~links.c.public))
    return [Sent(decode(data, SavedGame), *rest) for data, *rest in rows]


def add(token: str, player_id: str, game_id: str, public: bool, connection: Connection) -> None:
    row = {"token": token, "player_id": player_id, "game_id": game_id, "public": public}
    connection.execute(links.insert(), row)


def set_name(token: str, name: str | None, connection: Connection) -> None:
    owner_id = connection.scalar(select(links.c.player_id).where(links.c.token == token))
    name_id = name and owner_id and names.id_of(owner_id, name, connection)
    connection.execute(links.update().where(links.c.token == token), {"name_id": name_id})


def mark_seen(token: str, connection: Connection) -> None:
    connection.execute(entries.update().where(entries.c.link == token), {"seen": True})
