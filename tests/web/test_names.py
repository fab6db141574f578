from urllib.parse import urlencode

import pytest

from game import Malformed
from game.play import names
from tests.playing import finished, post


def tags(text):
    return "".join(chr(0xE0000 + ord(letter)) for letter in text)


END = "\U000e007f"
SCOTLAND = f"🏴{tags('gbsct')}{END}"
KISS = "👩🏻\u200d❤\ufe0f\u200d💋\u200d👨🏿"
FAMILY = "\u200d".join("👨👩👧👦")
EMOJI = [SCOTLAND, KISS, FAMILY, "🇧🇷", "👍🏽", "#\ufe0f\u20e3", "©\ufe0f", "🏳\ufe0f\u200d🌈"]


@pytest.mark.parametrize(
    ("given", "kept"),
    [
        *((name, name) for name in ("x", "王" * 24, "می\u200cشود", "👩\u200d🚀", "<b>'; --")),
        ("\u3000a \u00a0 b\n", "a b"),
        ("e\u0301" * 24, "é" * 24),
    ],
)
def test_names_in_any_script_are_trimmed_and_normalised(given, kept):
    assert names.clean(given) == kept


@pytest.mark.parametrize(
    "name",
    [
        "",
        " ",
        "x" * 25,
        "a\nb",
        "a\0",
        "\x1b[2J",
        "a\u202eb",
        "a\u2066",
        "\u200d",
        "\u3164",
        "\u0301",
        "\U0001d159",
        "\ufffe",
        "\ue000 \u2800",
    ],
    ids=ascii,
)
def test_empty_long_invisible_and_controlling_names_are_refused(name):
    with pytest.raises(Malformed, match="name"):
        names.clean(name)


@pytest.mark.parametrize("emoji", EMOJI, ids=ascii)
def test_emoji_counts_as_one_character(emoji):
    assert names.clean(emoji * 24) == emoji * 24
    with pytest.raises(Malformed, match="1 to 24"):
        names.clean(emoji * 24 + "x")


@pytest.mark.parametrize(
    "name",
    [
        f"Ana{tags('hidden')}",
        f"🏴{tags('hidden')}{END}",
        f"🏴{tags('gbsct')}",
        SCOTLAND + tags("x"),
        SCOTLAND + "\u202e",
        "\u200d".join("👩" * 60),
        "👍" + "🏽" * 60,
        "❤" + "\ufe0f" * 60,
    ],
    ids=range(8),
)
def test_emoji_carries_no_hidden_text_and_cannot_grow_without_end(name):
    with pytest.raises(Malformed, match="name"):
        names.clean(name)


def test_longest_name_is_submitted_and_remembered_whole(client):
    name = KISS * 24
    assert post(client, f"/games/{finished(client)['id']}/submit", name=name)["name"] == name
    preferences = urlencode({"name": name, "theme": "dark"})
    client.set_cookie("twenty48_preferences", preferences)
    client.get("/")
    assert client.get_cookie("twenty48_preferences").value == preferences
