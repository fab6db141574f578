"""A program written against a release gets the same answers from this one."""

import pytest

from harness.conversation import steady
from harness.server import ROOT
from tests.released import Replay, numbered_lines, uncorrected

CONVERSATIONS = sorted((ROOT / "tests/data/conversations").glob("*.jsonl"))


@pytest.mark.parametrize("file", CONVERSATIONS, ids=lambda file: file.stem)
def test_recorded_conversation_gets_the_same_answers(file, tmp_path):
    lines = numbered_lines(file)
    with steady(tmp_path) as talk:
        found = uncorrected(Replay(talk).differences(lines), lines)
    # Which puzzles a new review gives follows from its mistakes, so only their fields are promised.
    assert [
        (*where, address, path, value)
        for *where, address, path, value in found
        if not address.startswith("/puzzles") or path == "status" or value == "gone"
    ] == []


def test_changed_answer_is_noticed(tmp_path):
    lines = numbered_lines(CONVERSATIONS[0])[:3]
    lines[1][1]["answer"]["score"] += 4
    lines[2][1]["answer"]["id"] = "another game"
    lines[2][1]["answer"]["continues"] = lines[0][1]["answer"]["id"]
    with steady(tmp_path) as talk:
        found = uncorrected(Replay(talk).differences(lines), lines)
    assert [(number, path) for number, *_, path, _ in found] == [(2, "score"), (3, "continues")]
