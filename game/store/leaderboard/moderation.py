"""Who may remove names from public view, and the names that are refused from then on."""

import secrets
import time
import unicodedata

from sqlalchemy import Connection, select

from game.store.database import Database
from game.store.digests import digest_of
from game.store.leaderboard import entries
from game.store.migrate import writing
from game.store.tables import entries as entries_table
from game.store.tables import invitations, links, moderators, names, refused_names
from game.store.upsert import insert_into

INVITATION_MINUTES = 10
#: Letters and symbols that are drawn as nothing.
BLANKS = "\u115f\u1160\u2800\u303f\u3164\uffa0\ufffc\U00013441\U00013442\U0001d159"
#: Marks that are drawn as nothing: the grapheme joiner and the variation selectors.
_UNSEEN_MARKS = {0x34F, *range(0x180B, 0x1810), *range(0xFE00, 0xFE10), *range(0xE0100, 0xE01F0)}


def _likeness(name: str) -> str:
    """The same for a name however it is spaced, punctuated or cased.

    >>> _likeness("B.a d") == _likeness("bAD") != _likeness("bald")
    True
    """
    # By way of upper case, so that the Turkish dotless i is an i too.
    folded = unicodedata.normalize("NFKC", name).upper().casefold().replace("i\u0307", "i")
    seen = [
        character
        for character in folded
        if unicodedata.category(character)[0] not in "CZ"
        and character not in BLANKS
        and ord(character) not in _UNSEEN_MARKS
    ]
    unpunctuated = [one for one in seen if unicodedata.category(one)[0] != "P"]
    return digest_of("".join(unpunctuated or seen))


def is_refused(database: Database, name: str) -> bool:
    query = select(refused_names).where(refused_names.c.digest == _likeness(name))
    return bool(database.read(query))


def remove(database: Database, listed_id: str) -> bool:
    """Refuse a name, and remove it wherever its player gave it. Says whether the id was known.

    It takes the id of an entry or of a result, or a link's token.
    """
    if not listed_id.isprintable():  # PostgreSQL would choke on a NUL
        return False
    of_entry = select(entries_table.c.name_id).where(entries_table.c.id == listed_id)
    of_link = select(links.c.name_id).where(links.c.token == listed_id)
    with writing(database) as connection:
        named = connection.execute(of_entry.union_all(of_link)).first()
        if named and named.name_id:
            _refuse(named.name_id, connection)
    return named is not None


def _refuse(name_id: str, connection: Connection) -> None:
    _, player_id, name = connection.execute(select(names).where(names.c.id == name_id)).one()
    likeness = _likeness(name)
    refusal = insert_into(connection, refused_names).on_conflict_do_nothing()
    connection.execute(refusal, {"digest": likeness})
    theirs = connection.execute(select(names).where(names.c.player_id == player_id))
    ids = [one.id for one in theirs if _likeness(one.name) == likeness]
    listed = entries_table.c.player_id == player_id
    entries.remove(connection, listed & entries_table.c.name_id.in_(ids))
    shared = links.update().where(links.c.player_id == player_id, links.c.name_id.in_(ids))
    connection.execute(shared, {"name_id": None})


def allow(database: Database, name: str) -> bool:
    """Take a name's refusal back. Says whether it was refused."""
    with writing(database) as connection:
        refusal = refused_names.c.digest == _likeness(name)
        return bool(connection.execute(refused_names.delete().where(refusal)).rowcount)


def invite(database: Database) -> str:
    """A secret that makes one browser a moderator. Only its digest is kept."""
    secret = secrets.token_urlsafe(16)
    row = {"digest": digest_of(secret), "expires": time.time() + 60 * INVITATION_MINUTES}
    with writing(database) as connection:
        connection.execute(invitations.delete().where(invitations.c.expires < time.time()))
        connection.execute(invitations.insert(), row)
    return secret


def accept(database: Database, secret: str, session_id: str) -> None:
    """Use an invitation up, if it is still good, and make that browser a moderator."""
    good = invitations.c.digest == digest_of(secret), invitations.c.expires > time.time()
    with writing(database) as connection:
        if connection.execute(invitations.delete().where(*good)).rowcount:
            appointment = insert_into(connection, moderators).on_conflict_do_nothing()
            connection.execute(appointment, {"device_id": session_id})


def is_moderator(database: Database, session_id: str) -> bool:
    return bool(database.read(select(moderators).where(moderators.c.device_id == session_id)))


def dismiss_all(database: Database) -> int:
    """Void every invitation too. Gives how many browsers were moderators."""
    with writing(database) as connection:
        connection.execute(invitations.delete())
        return connection.execute(moderators.delete()).rowcount
