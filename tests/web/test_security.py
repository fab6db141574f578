import pytest
from sqlalchemy import select

from game.store.players import DAY
from game.store.tables import metadata
from game.web import rate_limits
from tests.playing import finished, play, post, refusal, sqlite_only


@pytest.mark.parametrize("scheme", ["http", "https"])
def test_cookie_is_guarded_and_good_for_a_year_after_each_move(client, scheme):
    for path, body in (("/new", {}), ("/moves", {"dirs": ["left", "right"]})):
        cookie = client.post(f"{scheme}://localhost{path}", json=body).headers["Set-Cookie"]
        assert {"HttpOnly", "SameSite=Lax", f"Max-Age={400 * DAY}"} <= set(cookie.split("; "))
        assert ("; Secure" in cookie) == (scheme == "https")


@sqlite_only
@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 200),
        ({"Origin": "http://localhost"}, 200),
        ({"Origin": "http://localhost", "Sec-Fetch-Site": "same-origin"}, 200),
        ({"Origin": "http://elsewhere.example"}, 403),
        ({"Origin": "http://localhost:81"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "same-site"}, 403),
        ({"Origin": "http://a.example", "Page-Origin": "http://a.example"}, 200),
        ({"Origin": "http://a.example", "Page-Origin": "http://localhost"}, 403),
        ({"Sec-Fetch-Site": "cross-site", "Page-Origin": "http://a.example"}, 403),
        ({"Origin": "http://a.example", "X-Forwarded-Host": "a.example"}, 403),
    ],
)
def test_changes_from_another_origin_are_refused(client, headers, status):
    post(client, "/new")
    assert client.post("/new", headers=headers).status_code == status
    assert client.get("/state", headers=headers).json["rev"] == (2 if status == 200 else 1)


@sqlite_only
@pytest.mark.parametrize("path", ["/", "/state", "/nowhere"])
def test_answers_carry_a_strict_policy_and_are_not_stored(client, path):
    headers = client.get(path).headers
    policy = headers["Content-Security-Policy"]
    assert "default-src 'self'" in policy and "frame-ancestors 'none'" in policy
    assert "unsafe" not in policy
    assert headers.getlist("Cache-Control") == ["no-store"]
    assert headers["X-Content-Type-Options"] == "nosniff"


def test_body_may_be_64_kb_and_no_more(client):
    assert client.post("/new", data="{}".ljust(65536)).status_code == 200
    assert refusal(client.post("/new", data="{}".ljust(65537))) == (413, "too_large")


def test_reading_stores_nothing(app, client, database):
    def everything():
        with database.connect() as connection:
            return [set(connection.execute(select(table))) for table in metadata.sorted_tables]

    game = f"/games/{finished(client, size=3)['id']}"
    link = post(client, f"{game}/submit", name="Me")["replay"]
    post(client, "/new", daily=True)
    play(client, 3)
    before = everything()
    public = ["/", "/healthz", "/openapi.json", "/games", "/daily", "/leaderboard?size=3", link]
    own = ["/state", game, f"{game}/replay", f"{link}/frames"]
    for visitor, paths in ((client, public + own), (app.test_client(), public)):
        for path in paths:
            response = visitor.get(path)
            assert response.status_code == 200
            assert visitor is client or "Set-Cookie" not in response.headers
    assert everything() == before


@sqlite_only
def test_new_players_are_limited_by_address_above_a_classroom(app, client, monkeypatch):
    def join(address, **headers):
        return app.test_client().post(
            "/new", environ_base={"REMOTE_ADDR": address}, headers=headers
        )

    assert (rate_limits.NEW_PLAYERS.amount, rate_limits.NEW_PLAYERS.seconds) == (600, 600)
    monkeypatch.setattr(rate_limits, "NEW_PLAYERS", rate_limits.NEW_PLAYERS._replace(amount=5))
    post(client, "/new")
    assert {join(f"2001:db8::{n:x}").status_code for n in range(5)} == {200}
    refused = join("2001:db8::ffff", **{"X-Forwarded-For": "192.0.2.1"})
    assert refusal(refused) == (429, "too_many_requests")
    assert 0 < int(refused.headers["Retry-After"]) <= 600
    assert join("2001:db8:1::1").status_code == 200
    assert client.post("/new", environ_base={"REMOTE_ADDR": "2001:db8::1"}).status_code == 200


@pytest.mark.parametrize("enabled", [True, False])
def test_requests_are_limited_by_player(make_app, monkeypatch, enabled):
    assert rate_limits.REQUESTS.amount / rate_limits.REQUESTS.seconds > 3 * 30
    monkeypatch.setattr(rate_limits, "REQUESTS", rate_limits.Limit("requests", 5, 3600))
    app = make_app(rate_limit=enabled)
    eager, other = app.test_client(), app.test_client()
    statuses = [eager.post("/new").status_code for _ in range(7)]
    assert statuses == [200] * 6 + [429 if enabled else 200]
    assert [other.post("/new").status_code for _ in range(2)] == [200, 200]


def test_limits_remember_a_bounded_number_of_players():
    limits = rate_limits.RateLimits(True)
    for number in range(12_000):
        limits.count_request(str(number))
    assert len(limits._windows) == 10_000
