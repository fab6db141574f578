"""Comparing today's answers with a release's. Fields may be added, and nothing else."""

import json
import re

#: Fields that are drawn at random, or end in something that is.
RANDOM = {"id", "game_id", "continues", "best_ids", "token", "key", "url", "replay"}
#: Fields of which only the kind of value is promised: sentences, the coach's estimates, a QR code.
FREE = {"message", "reason", "reason_kind", "habit", "accuracy", "chart", "mistakes", "coach", "qr"}
FREE |= {"focus"}
#: The fields that CHANGELOG.md says are gone: of a state, of /games and of /import.
GONE = {"previous", "daily_unplayed", "scores", "most_games", "dropped", "left"}
#: An undo from a ranked ending gives another id, and so does coming back to that ending.
_MAY_CHANGE_THE_ID = re.compile(r"/undo|/redo|/move/\w+")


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
    return {str(shape(part)) for part in value} if isinstance(value, list) else type(value)


class Replay:
    """Asks what was recorded. Names that are in the `stored` bytes must not change."""

    def __init__(self, talk, stored=b""):
        self.talk, self.stored = talk, stored
        self.names = {}  # the live name for each recorded one
        self.puzzle = None  # the latest on offer, which is today's coach's choice
        self.families = {}  # likewise for `game_id`

    def ask(self, line):
        """The live status and answer."""
        self.talk.now = line["time"] - 1
        who, method, path, body, idempotency_key = line["request"]
        if path == "/restore" and not body and line["status"] == 200:
            body = {"id": line["answer"]["id"]}  # as the changelog advises
        if path.startswith("/puzzles/") and self.puzzle and not self.puzzle["next"][body["dir"]]:
            body = {"dir": next(way for way, slide in self.puzzle["next"].items() if slide)}
        request = json.dumps([who, method, path, body, idempotency_key])
        request = re.sub(r"[\w.-]{12,}", lambda word: self.names.get(word[0], word[0]), request)
        answer = self.talk.ask(*json.loads(request))
        status = self.talk.lines[-1]["status"]
        if path == "/puzzles":
            self.puzzle = answer.get("puzzle")
        if status == line["status"] == 200 and _MAY_CHANGE_THE_ID.fullmatch(path):
            self.names[line["answer"]["id"]] = answer["id"]
        return status, answer

    def differences(self, lines):
        """The live value of each field that differs, by its line's number and its path."""
        found = {}
        for number, line in lines:
            status, answer = self.ask(line)
            if status != line["status"]:
                found[number, "status"] = status
                continue
            for path, value in self.compare((), line["answer"], answer):
                found[number, ".".join(map(str, path))] = value
        return found

    def compare(self, path, recorded, live):
        field = next((step for step in reversed(path) if isinstance(step, str)), "")
        if field in FREE:
            if isinstance(recorded, list) and recorded and live:
                recorded, live = recorded[0], as_released(live[0], recorded[0])
            if None not in (recorded, live) and shape(recorded) != shape(live):
                yield path, live
        elif field in RANDOM and isinstance(recorded, str) and isinstance(live, str):
            (before, _, old), (after, _, new) = recorded.rpartition("/"), live.rpartition("/")
            names = self.families if field == "game_id" else self.names
            known = names.setdefault(old, old if old.encode() in self.stored else new)
            if (before, known) != (after, new):
                yield path, "another"
        elif isinstance(recorded, dict) and isinstance(live, dict):
            for name, value in recorded.items():
                if path or name not in GONE:
                    yield from self.compare((*path, name), value, live.get(name, "gone"))
        elif isinstance(recorded, list) and isinstance(live, list):
            if len(recorded) != len(live):
                yield (*path, "length"), len(live)
            else:
                for place, pair in enumerate(zip(recorded, live, strict=True)):
                    yield from self.compare((*path, place), *pair)
        elif recorded != live:
            yield path, "another" if field in RANDOM and live else live


def numbered_lines(file):
    return list(enumerate(map(json.loads, file.read_text().splitlines()), 1))
