"""A program written against the last release gets the same answers from this one.

The only exceptions are in the file of changes beside the conversation. Under each change, it lists
the fields that differ: their path, their present value, and the numbers of the lines.
"""

import json

from harness.conversation import steady
from harness.server import ROOT
from tests.released import Replay, numbered_lines

(CONVERSATION,) = (ROOT / "tests/data/conversations").glob("*.jsonl")


def differences(lines, folder):
    with steady(folder) as talk:
        found = Replay(talk).differences(lines)
    addresses = {number: line["request"][2] for number, line in lines}
    # Which puzzles a new review gives follows from its mistakes, so only their fields are promised.
    return {
        (number, path): value
        for (number, path), value in found.items()
        if not addresses[number].startswith("/puzzles") or path == "status" or value == "gone"
    }


def test_recorded_conversation_gets_the_same_answers_but_for_the_named_changes(tmp_path):
    changes = json.loads(CONVERSATION.with_suffix(".changes.json").read_text())
    assert differences(numbered_lines(CONVERSATION), tmp_path) == {
        (number, path): value
        for fields in changes.values()
        for path, value, numbers in fields
        for number in numbers
    }


def test_changed_answer_is_noticed(tmp_path):
    lines = numbered_lines(CONVERSATION)[:3]
    lines[1][1]["answer"]["score"] += 4
    lines[2][1]["answer"]["continues"] = lines[0][1]["answer"]["id"]
    assert list(differences(lines, tmp_path)) == [(2, "score"), (3, "continues")]
