"""What the game's page carries, and the policy that lets it."""

import gzip
import json
import re
from base64 import b64encode
from hashlib import sha256

import brotli
import pytest

from tests.grids import grid
from tests.playing import post, sqlite_only

pytestmark = sqlite_only


def boot(page):
    return json.loads(re.search(r'id="boot">(.*?)</script>', page.text)[1])


def test_page_carries_each_players_own_board(app, client):
    other = app.test_client()
    post(client, "/new", board=grid("2 0 8"))
    assert "state" not in boot(other.get("/"))
    post(other, "/new", board=grid("0 64"))
    boards = [boot(one.get("/"))["state"]["board"] for one in (client, other)]
    assert boards == [grid("2 0 8"), grid("0 64")]


def test_page_for_the_cache_is_the_same_for_everyone_and_renews_both_cookies(app, client):
    post(client, "/new")
    client.set_cookie("twenty48_preferences", "theme=dark&name=Ada")
    page = client.get("/?cached")
    assert page.text == app.test_client().get("/?cached").text
    renewed = {cookie.partition("=")[0] for cookie in page.headers.getlist("Set-Cookie")}
    assert renewed == {"twenty48", "twenty48_preferences"}
    assert "dist/board.js" in client.get(f"/{page.headers['Twenty48-Files']}").json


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
