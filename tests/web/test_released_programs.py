"""A program written against a release gets the same answers from this one."""

import json
import re

import pytest

from harness.conversation import steady
from harness.server import ROOT
from tests.released import as_released

CONVERSATIONS = sorted((ROOT / "tests/data/conversations").glob("*.jsonl"))
#: Ids and the tokens of links, which are drawn at random.
RANDOM_NAME = re.compile(r'(?<="id": ")[\w-]+|(?<=/replays/)[\w-]+')
#: A review's lists, whose items keep their shape as the coach gets better.
ESTIMATES = {"chart", "mistakes"}


def shape(value):
    if isinstance(value, dict):
        return {name: shape(part) for name, part in value.items()}
    return [shape(part) for part in value] if isinstance(value, list) else type(value)


def renamed(value, names):
    text = json.dumps(value)
    for recorded, live in names.items():
        text = text.replace(recorded, live)
    return json.loads(text)


@pytest.mark.parametrize("file", CONVERSATIONS, ids=lambda file: file.stem)
def test_recorded_conversation_gets_the_same_answers(file, tmp_path):
    names = {}
    with steady(tmp_path) as talk:
        for number, line in enumerate(map(json.loads, file.read_text().splitlines()), 1):
            talk.now = line["time"] - 1
            answer = talk.ask(*renamed(line["request"], names))
            while talk.lines[-1]["status"] == 202:
                answer = talk.ask(*renamed(line["request"], names))
            assert talk.lines[-1]["status"] == line["status"], (number, answer)

            recorded = line["answer"]
            if "message" in recorded:  # for people, so it may be reworded
                recorded["message"] = answer["message"]
            for name in ESTIMATES & recorded.keys():
                assert shape(as_released(answer[name][0], recorded[name][0])) == shape(
                    recorded[name][0]
                )
                recorded[name] = answer[name]
            answer = as_released(answer, recorded)
            found = (RANDOM_NAME.findall(json.dumps(one)) for one in (recorded, answer))
            names = dict(zip(*found, strict=True)) | names
            assert answer == renamed(recorded, names), (number, line["request"])
