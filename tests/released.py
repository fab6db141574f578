"""Comparing today's answers with a release's. Fields may be added, and nothing else."""

import json
import re
from fnmatch import fnmatchcase
from unittest.mock import ANY

#: Fields that are drawn at random, or end in something that is.
RANDOM = {"id", "game_id", "continues", "token", "key", "url", "replay"}
#: Fields of which only the kind of value is promised: sentences, the coach's estimates, a QR code.
FREE = {"message", "reason", "reason_kind", "habit", "accuracy", "chart", "mistakes", "coach", "qr"}


def as_released(answer, released):
    """The answer without the fields that the release did not have."""
    if isinstance(answer, dict) and isinstance(released, dict):
        return {
            name: as_released(answer[name], released[name]) for name in released if name in answer
        }
    if isinstance(answer, list) and isinstance(released, list) and len(answer) == len(released):
        return [as_released(*pair) for pair in zip(answer, released, strict=True)]
    return answer


def shape(value):
    if isinstance(value, dict):
        return {name: shape(part) for name, part in value.items()}
    return [shape(part) for part in value] if isinstance(value, list) else type(value)


class Replay:
    """Asks what was recorded. Names that are in the `stored` bytes must not change."""

    def __init__(self, talk, stored=b""):
        self.talk, self.stored = talk, stored
        self.names = {}  # the live name for each recorded one

    def differences(self, lines):
        """For each line whose answer differs, by its number: the live values by their path."""
        found = {}
        for number, line in lines:
            self.talk.now = line["time"] - 1
            request = json.dumps(line["request"])
            request = re.sub(r"[\w-]{12,}", lambda word: self.names.get(word[0], word[0]), request)
            answer = self.talk.ask(*json.loads(request))
            if (status := self.talk.lines[-1]["status"]) != line["status"]:
                found[number] = {"status": status}
            elif changed := dict(self.compare("", line["answer"], answer)):
                found[number] = changed
        return found

    def compare(self, path, recorded, live):
        field = path.rpartition(".")[2]
        if field in FREE:
            if isinstance(recorded, list) and recorded and live:
                recorded, live = recorded[0], as_released(live[0], recorded[0])
            if None not in (recorded, live) and shape(recorded) != shape(live):
                yield path, live
        elif field in RANDOM and isinstance(recorded, str) and isinstance(live, str):
            (before, _, old), (after, _, new) = recorded.rpartition("/"), live.rpartition("/")
            known = self.names.setdefault(old, old if old.encode() in self.stored else new)
            if (before, known) != (after, new):
                yield path, "another"
        elif isinstance(recorded, dict) and isinstance(live, dict):
            for name, value in recorded.items():
                yield from self.compare(f"{path}.{name}".lstrip("."), value, live.get(name, "gone"))
        elif isinstance(recorded, list) and isinstance(live, list):
            if len(recorded) != len(live):
                yield f"{path}.length", len(live)
            else:
                for place, pair in enumerate(zip(recorded, live, strict=True)):
                    yield from self.compare(f"{path}.{place}", *pair)
        elif recorded != live:
            yield path, live


HELPED = {"unranked_because": "coach", "counts_for_best": False, "hinted": True}
#: Wrong answers that were recorded. For visitors whose name (their order of events) matches:
#: the fields that may differ, with their right values. test_endings.py holds each rule.
CORRECTED = {
    # Every id resolves.
    r"undo.* (redo|same)": {"status": 200},
    # The game still counts, once.
    r"undo \w+:ending (redo|same)": {"totals.games": 1, "totals.moves": ANY},
    # Help and a share are never forgotten.
    r"undo (review:ending|hint redo undo)": HELPED,
    r"undo (submit|share):": {"counts_for_best": False, "best": ANY},
    # Equal lines are one, so there is no further copy to list or to offer back.
    r"share undo restore:first undo": {"previous": None, "worth_restoring": None},
    r"undo differ share undo redo": {"id": ANY, "continues": ANY, "counts_for_best": True}
    | {"games.length": 2, "scores.length": 2},
    # Each stored copy leads to the game's one ending, which is listed after them.
    r"undo restore:ending undo": {"continues": "another", "games.?.*": ANY, "scores.?.1": ANY},
    # Played anew, there are no copies, and that ending can be submitted.
    r"undo restore:ending undo restore:first submit": {"status": 200, "id": "another", "rev": 7}
    | {"previous": None, "worth_restoring": None, "games.length": 2, "scores.length": 2}
    | {"continues": None, "moves": 98, "over": True, "ranked": True, "unranked_because": None}
    | {"counts_for_best": False, "counts_for_progress": True, "reviewable": True}
    | {"shared": True, "submitted": True},
    # An import keeps its date, and is listed once although another was played on to the same end.
    r"^friend$": {"started": "2030-01-01T12:03:44Z", "games.length": 2, "scores.length": 2},
    r"host|friend|phone": {"entries.length": 4},
    # An entry's replay is no longer the link for friends, and submitting does not rename that.
    r"^(one|other)$": {"replay": "another"},
    r"^(host|friend|phone)$": {"replay": "another", "name": "host"},
}


def uncorrected(differences, lines):
    """The differences that CORRECTED does not account for."""

    def is_corrected(visitor, path, value):
        return any(
            fnmatchcase(path, f"*{field}") and value == right
            for pattern, fields in CORRECTED.items()
            if re.search(pattern, visitor)
            for field, right in fields.items()
        )

    return [
        (number, *request[:3], path, value)
        for number, changed in differences.items()
        for request in [dict(lines)[number]["request"]]
        for path, value in changed.items()
        if not is_corrected(request[0], path, value)
    ]


def numbered_lines(file):
    return list(enumerate(map(json.loads, file.read_text().splitlines()), 1))
