"""What a chat program shows for a shared link."""

from html.parser import HTMLParser

import pytest

from tests.playing import finished, post, sqlite_only

pytestmark = sqlite_only


class Page(HTMLParser):
    def __init__(self, response):
        super().__init__()
        self.elements, self.meta = [], {}
        self.feed(response.text)

    def handle_starttag(self, tag, attrs):
        self.elements.append(tag)
        found = dict(attrs)
        if tag == "meta":
            self.meta[found.get("property") or found.get("name")] = found.get("content")


def share(client, state, **fields):
    return post(client, f"/games/{state['id']}/share", **fields)["url"]


def test_preview_has_the_score_and_absolute_addresses(app, client):
    state, root = finished(client, seed="review"), "https://games.example/2048/"
    path = share(client, state, name="Ana").removeprefix("http://localhost/")
    meta = Page(app.test_client().get(f"/{path}/?from=chat", base_url=root)).meta
    title = f"Ana scored {state['score']:,} in 2048. Can you beat it?"
    assert meta["og:title"] == meta["twitter:title"] == title
    assert meta["description"] == meta["og:description"] == meta["twitter:description"]
    assert f"tile was {max(map(max, state['board']))}" in meta["description"]
    assert (meta["og:url"], meta["twitter:image"]) == (root + path, meta["og:image"])
    assert meta["og:image"].startswith(root)
    assert client.get(meta["og:image"].replace(root, "/")).content_type == "image/png"


@pytest.mark.parametrize(("language", "start"), [("en", "Someone scored"), ("zh", "一位玩家")])
def test_link_without_a_name_has_a_title_in_the_visitors_language(client, language, start):
    response = client.get(share(client, finished(client)), headers={"Accept-Language": language})
    assert Page(response).meta["og:title"].startswith(start)


@pytest.mark.parametrize("name", ['"><b>&amp;', "</title></script><b>", "{{score}} \\1"])
def test_name_stays_text(client, name):
    page = Page(client.get(share(client, finished(client), name=name)))
    assert "b" not in page.elements
    assert page.meta["og:title"].startswith(f"{name} scored")


def test_page_of_a_hidden_daily_game_holds_nothing_of_that_game(app, client, pass_days):
    rival, visitor = app.test_client(), app.test_client()
    post(rival, "/new", daily=True)
    post(rival, "/moves", dirs=["up", "right", "up"])
    links = [
        share(who, finished(who, daily=True), name=name)
        for who, name in ((client, "Ana"), (rival, "Bo"))
    ]
    first, second = (visitor.get(link).text.replace(link, "") for link in links)
    assert first == second and "No peeking yet" in first
    pass_days(1)
    assert Page(visitor.get(links[0])).meta["og:title"].startswith("Ana scored")
