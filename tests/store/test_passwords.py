"""No part of a password in a database's URL is printed."""

from contextlib import closing
from itertools import product
from urllib.parse import quote

import pytest

from game.store.errors import Unusable
from game.store.opening import open_url

pytestmark = pytest.mark.services  # for the driver

MARKS = ["", *"@/#?:%&=[ ", "\udcff"]
PASSWORDS = [f"Qa{one}Qb{two}Qc" for one, two in product(MARKS, MARKS)]
PLACES = [
    "postgresql://game:{}@127.0.0.1/game",
    "postgresql://me@corp:{}@127.0.0.1:5432/game?sslmode=require",
    "postgresql://127.0.0.1/game?password={}",
    "postgresql://127.0.0.1?password={}&user=game",
    "postgresql://game@127.0.0.1:5432/game?sslmode=require&password={}",
]
MISTAKES = [
    "postgresql://127.0.0.1/game&password={}",
    "postgresql://127.0.0.1/game?sslmode=require?password={}",
    "postgresql://127.0.0.1/game?Password={}",
    "postgresql://game%3A{}@127.0.0.1/game",
    "postgresql:///game:{}@127.0.0.1/game",
]


def printable(text):
    """All that a message could show. Nothing is connected to, since a misread host is not ours."""
    try:
        database = open_url(text, "URL")
    except Unusable as error:
        assert "%40" in str(error)
        return str(error)
    with closing(database):
        url = database.engine.url.difference_update_query(["password"])
        return f"{database.name} {url.username} {url.host} {url.database} {dict(url.query)}"


@pytest.mark.parametrize("place", PLACES + MISTAKES)
def test_password_is_read_whole_or_refused(place):
    for password in PASSWORDS:
        shown = printable(place.format(password))
        assert not any(part in shown for part in ("Qa", "Qb", "Qc")), password


@pytest.mark.parametrize("place", PLACES)
def test_any_password_works_once_it_is_percent_encoded(place):
    password = "password=@/#?:%& é"
    with closing(open_url(place.format(quote(password, safe="")), "URL")) as database:
        url = database.engine.url
    assert (url.password or url.query["password"], url.host) == (password, "127.0.0.1")
