"""What a chat program shows for a shared link."""

from html.parser import HTMLParser
from io import BytesIO

import pytest
from PIL import Image

from game import Board
from game.drawing import draw_preview
from tests.playing import finished, post, refusal, sqlite_only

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
    assert meta["og:title"] == title
    assert meta["description"] == meta["og:description"]
    assert f"tile was {max(map(max, state['board']))}" in meta["description"]
    assert (meta["og:url"], meta["twitter:card"]) == (root + path, "summary_large_image")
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
    pass_days(2)
    assert Page(visitor.get(links[0])).meta["og:title"].startswith("Ana scored")


def picture_of(client, link):
    return client.get(Page(client.get(link)).meta["og:image"])


def test_picture_is_the_final_board_and_score(app, client):
    state = finished(client, seed="review")
    shown = Image.open(BytesIO(picture_of(app.test_client(), share(client, state)).data))
    expected = draw_preview(Board.from_rows(state["board"]), f"{state['score']:,}")
    assert shown.tobytes() == expected.tobytes()


def test_pictures_may_be_kept_and_shown_by_other_sites_and_set_no_cookie(app, client):
    for link in ("/", share(client, finished(client))):
        for visitor in (client, app.test_client()):
            meta, picture = Page(visitor.get(link)).meta, picture_of(visitor, link)
            size = int(meta["og:image:width"]), int(meta["og:image:height"])
            assert Image.open(BytesIO(picture.data)).size == size == (1200, 630)
            assert picture.headers.getlist("Cache-Control") == ["public, max-age=3600"]
            assert picture.headers.getlist("Cross-Origin-Resource-Policy") == ["cross-origin"]
            assert "Set-Cookie" not in picture.headers


def test_hidden_daily_game_has_no_picture_even_for_its_player(app, client, pass_days):
    address = share(client, finished(client, daily=True)) + "/preview.png"
    for visitor in (client, app.test_client()):
        hidden = visitor.get(address)
        assert refusal(hidden) == (409, "not_possible")
        assert hidden.headers["Cache-Control"] == "no-store"
    pass_days(2)
    assert client.get(address).content_type == "image/png"


def test_picture_goes_with_its_link_though_it_is_cached(client):
    address = share(client, finished(client)) + "/preview.png"
    assert client.get(address).status_code == 200
    post(client, "/forget")
    assert refusal(client.get(address)) == (404, "not_found")
