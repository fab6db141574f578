"""What the game's page carries, and the policy that lets it."""

import gzip
import re
from base64 import b64encode
from hashlib import sha256

import brotli
import pytest

from tests.grids import grid
from tests.playing import post, sqlite_only

pytestmark = sqlite_only


def tiles(client):
    return re.findall(r'class="tile" data-cell="(\d+)" data-value="(\d+)"', client.get("/").text)


def test_page_carries_each_players_own_board(app, client):
    other = app.test_client()
    post(client, "/new", board=grid("2 0 8"))
    assert tiles(other) == []
    post(other, "/new", board=grid("0 64"))
    assert (tiles(client), tiles(other)) == ([("0", "2"), ("2", "8")], [("1", "64")])


@pytest.mark.parametrize("tag", ["style", "script"])
def test_policy_allows_just_what_is_inline(client, tag):
    post(client, "/new")
    page = client.get("/")
    (policy,) = page.headers.getlist("Content-Security-Policy")
    texts = re.findall(f"(?s)<{tag}>(.*?)</{tag}>", page.text)
    hashes = [f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'" for text in texts]
    assert re.search(f"{tag}-src ([^;]+)", policy)[1].split() == ["'self'", *hashes]


@pytest.mark.parametrize(
    ("accepted", "unpack"), [("gzip", gzip.decompress), ("gzip, br", brotli.decompress)]
)
def test_page_is_compressed(client, accepted, unpack):
    packed = client.get("/", headers={"Accept-Encoding": accepted})
    assert unpack(packed.data) == client.get("/").data
