"""The links to public endings. An ending can have two: one for friends, and its entry's."""

import secrets
from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import Connection, func, select

from game.store.database import Database
from game.store.documents import decode
from game.store.documents.game import Ending, SavedGame
from game.store.tables import entries, games, links
from game.store.upsert import insert_into


class Shared(NamedTuple):
    game: SavedGame
    owner_id: str
    name: str | None


class Sent(NamedTuple):
    """A link for friends, with the results of everyone but its owner."""

    token: str
    name: str | None
    friends: int
    best_unseen: int | None  #: the highest score that came since its owner last looked


def new_token() -> str:
    return secrets.token_urlsafe(16)


def load(database: Database, token: str) -> Shared | None:
    if not token.isprintable():  # PostgreSQL would choke on a NUL
        return None
    query = select(games.c.data, games.c.player_id, links.c.name, links.c.ending).where(
        links.c.token == token, games.c.id == links.c.game_id
    )
    for data, owner_id, name, ending in database.read(query):
        game = decode(data, SavedGame)
        for line in game.lines:
            if isinstance(line, Ending) and (line.key == ending or line.token == token):
                return Shared(game.on(line.key), owner_id, name)
    return None


def names_of(database: Database, tokens: Collection[str]) -> dict[str, str | None]:
    """By token, for those links that are still there."""
    query = select(links.c.token, links.c.name).where(links.c.token.in_(tokens))
    return {link.token: link.name for link in database.read(query)}


def entry_token(database: Database, game: SavedGame) -> str | None:
    its_own = links.c.game_id == game.id, links.c.ending == game.line.key
    found = database.read(select(links.c.token).where(*its_own))
    return found[0][0] if found else None


def sent_by(database: Database, player_id: str) -> list[Sent]:
    by_friend = (entries.c.link == links.c.token) & (entries.c.player_id != player_id)
    unseen = entries.c.submitted > func.coalesce(links.c.seen, 0)
    best_unseen = select(func.max(entries.c.score)).where(by_friend, unseen).scalar_subquery()
    friends = select(func.count(entries.c.id)).where(by_friend).scalar_subquery()
    query = select(links.c.token, links.c.name, friends, best_unseen).where(
        links.c.game_id == games.c.id, games.c.player_id == player_id, links.c.ending.is_(None)
    )
    return [Sent(*row) for row in database.read(query)]


def put_for_friends(token: str, game_id: str, connection: Connection) -> None:
    """A link that is there already stays as it is."""
    insert = insert_into(connection, links).on_conflict_do_nothing()
    connection.execute(insert, {"token": token, "game_id": game_id})


def put_for_entry(token: str, game: SavedGame, name: str, connection: Connection) -> None:
    row = {"token": token, "game_id": game.id, "ending": game.line.key, "name": name}
    connection.execute(links.insert(), row)


def set_name(token: str, name: str | None, connection: Connection) -> bool:
    """Says whether there is such a link."""
    renaming = links.update().where(links.c.token == token)
    return bool(connection.execute(renaming, {"name": name}).rowcount)


def mark_seen(token: str, connection: Connection) -> None:
    latest = select(func.max(entries.c.submitted)).where(entries.c.link == token).scalar_subquery()
    connection.execute(links.update().where(links.c.token == token).values(seen=latest))
