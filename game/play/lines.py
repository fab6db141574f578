"""How a game's lines part and meet: an undo from an ending forks one, and equal lines are one."""

import time
from functools import partial

from msgspec.structs import replace

from game.play import policy
from game.play.draft import Draft
from game.play.errors import NotPossible
from game.store import learning
from game.store.documents.game import Ending, Fork, SavedGame

MOST_LINES = 50


def leave_ending(draft: Draft, ending: Ending) -> SavedGame:
    """The game in play, on the line in which the last move of its ending can be taken back."""
    game = draft.game
    if not (policy.ranked(game) or ending.token or ending.submission or game.has_branches):
        draft.writes.append(partial(learning.drop_review, game))
        return game
    for branch in game.each_line():
        if branch.retraces and branch.line.fork and branch.line.fork.parent == ending.key:
            draft.stop_offering(branch.line.id)
            return branch
    if len(game.lines) >= MOST_LINES:
        raise NotPossible(
            f"This game has been played on in {MOST_LINES} ways, the most that are kept."
            " Go back to one of those, or start a new game."
        )
    key, fork = game.new_line_id(), Fork(ending.key, ending.chunk.number + 1)
    # An id stays with the line in play, unless it is that of a shared ending.
    if ending.token:
        line = replace(ending, key=key, fork=fork, id=key, started=time.time())
    else:
        line, ending = replace(ending, key=key, fork=fork), replace(ending, id=key)
    return replace(game, line=line, others=(ending, *game.others))


def merge_equal(draft: Draft) -> None:
    """For a line that has just ended or is being put aside: if it has a twin, go on in that."""
    game, line = draft.game, draft.game.line
    equal = (one for one in game.each_line()[1:] if one.position == game.position and not one.ahead)
    twin = next(equal, None)
    if twin is None or game.ahead:
        return
    draft.drop_chunks(line)
    draft.stop_offering(twin.line.id)
    merged = twin.line if twin.ending and twin.ending.token else replace(twin.line, id=line.id)
    others = tuple(one for one in twin.others if one.key != line.key)
    draft.profile.game = replace(twin, line=merged, others=others)
