"""Changing what a table shows: a player's own entry, or any name for a moderator."""

from functools import partial

from game.play import names
from game.play.caller import Caller
from game.play.draft import NAME_BYTES, Draft
from game.play.errors import NoGame, NotFound
from game.store import sharing
from game.store.leaderboard import entries, moderation


def is_moderator(caller: Caller) -> bool:
    return moderation.is_moderator(caller.database, caller.session_id)


def become_moderator(caller: Caller, secret: str) -> None:
    """A moderator may ask again, since the first answer can be lost."""
    if caller.player.is_new:
        raise NoGame
    moderation.accept(caller.database, secret, caller.session_id)
    if not is_moderator(caller):
        raise NotFound("This link has been used, or has expired. Ask the host for another.")


def rename(caller: Caller, entry_id: str, name: str) -> str:
    """On every table that lists that game, and on its replay. Gives the name as it is shown."""
    name = names.accepted(caller.database, name)

    def work(draft: Draft) -> None:
        entry = _own(draft, entry_id)
        draft.new_bytes += NAME_BYTES
        draft.writes.append(partial(entries.rename, entry, name))
        draft.writes.append(partial(sharing.set_name, entry.token, name))

    caller.change(work)
    return name


def remove(caller: Caller, listed_id: str) -> None:
    """A player's own entry just goes. Another's name, removed by a moderator, is then refused."""

    def work(draft: Draft) -> None:
        entry = _own(draft, listed_id)
        draft.writes.append(partial(entries.remove_game, entry))
        draft.writes.append(partial(sharing.set_name, entry.token, None))

    try:
        caller.change(work)
    except NotFound:
        if not (is_moderator(caller) and moderation.remove(caller.database, listed_id)):
            raise


def _own(draft: Draft, entry_id: str) -> entries.Entry:
    entry = entries.by_id(draft.database, entry_id)
    if entry is None or entry.player_id != draft.player.id:
        raise NotFound("You have no entry with this id.")
    return entry
