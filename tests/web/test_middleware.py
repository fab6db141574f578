import pytest

from game.serving import request_body
from game.web.rate_limits import RateLimits
from tests.playing import finished, refusal, sqlite_only

PATHS = ("/", "/leaderboard", "/openapi.json", "/healthz", "/nowhere", "/static/v/icons/icon.svg")
BAD_HOSTS = ("xn--", "xn--a.example", "a:b", "a:99999", "[", "[1.2]", "a b", "a/b", "a@b", "é")
BAD_PREFIXES = ("a:b:c", "2048", "//elsewhere.example", "/a;b", "/a/../b", "/a?b", "/\\a", "/<")


@sqlite_only
def test_bad_address_gets_400_on_every_route(make_app):
    client = make_app(proxies=1).test_client()
    cases = [
        *((name, host) for name in ("HTTP_HOST", "HTTP_X_FORWARDED_HOST") for host in BAD_HOSTS),
        *(("HTTP_PAGE_ORIGIN", f"http://{host}") for host in BAD_HOSTS),
        *(("HTTP_PAGE_ORIGIN", origin) for origin in ("null", "javascript://a", "http://")),
        *(("HTTP_X_FORWARDED_PREFIX", prefix) for prefix in BAD_PREFIXES),
        *(("HTTP_X_FORWARDED_PROTO", scheme) for scheme in ("javascript", "http://[", "é")),
    ]
    for name, value in cases:
        for path in PATHS:
            # Straight into the application: the test client itself fails on some of these.
            environ = {"REQUEST_METHOD": "GET", "PATH_INFO": path, "wsgi.url_scheme": "http"}
            statuses = []
            client.application(environ | {name: value}, lambda line, _, s=statuses: s.append(line))
            assert statuses == ["400 Bad Request"], (name, value, path)


@sqlite_only
@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "[::1]:2048"},
        {"Host": "my_game:2048"},
        {"Host": "xn--zrich-kva.example."},
        {"X-Forwarded-Host": "Game.example:8443", "X-Forwarded-Proto": "HTTPS"},
        {"X-Forwarded-Prefix": "/games/2048/"},
        {"X-Forwarded-Prefix": "/"},
        {"X-Forwarded-For": "unknown"},
    ],
)
def test_unusual_address_is_served(make_app, headers):
    client = make_app(proxies=1).test_client()
    assert client.post("/new", headers=headers).status_code == 200
    assert client.get("/leaderboard", headers=headers).status_code == 200


@sqlite_only
@pytest.mark.parametrize(
    "template", ["{}", "{}, {inner}", "{inner}, {}, {inner}"], ids=["replaced", "added", "forged"]
)
def test_links_are_right_behind_two_proxies(make_app, template):
    client = make_app(proxies=2).test_client()
    game_id = finished(client, size=3)["id"]
    headers = {
        "X-Forwarded-For": "192.0.2.1, 10.0.0.1",
        "X-Forwarded-Proto": template.format("https", inner="http"),
        "X-Forwarded-Host": template.format("game.example", inner="inner"),
        "X-Forwarded-Prefix": template.format("/2048", inner="/inner"),
    }
    link = client.post(f"/games/{game_id}/share", headers=headers).json["url"]
    assert link.startswith("https://game.example/2048/replays/")


@sqlite_only
@pytest.mark.parametrize(
    "headers",
    [
        {"Accept-Language": "en," * 100_000},
        {"Accept-Encoding": "a," * 5000},
        {"Cookie": "a=b; " * 20_000},
        {f"X-{n}": "a" * 8000 for n in range(9)},
    ],
    ids=["language", "encoding", "cookie", "many"],
)
def test_huge_headers_are_refused(app, headers):
    client = app.test_client(use_cookies=False)
    for path in PATHS:
        assert refusal(client.get(path, headers=headers)) == (431, "too_large")


@sqlite_only
def test_many_cookies_from_other_applications_are_let_in(app):
    client = app.test_client(use_cookies=False)
    assert client.get("/", headers={"Cookie": "a=b; " * 6000}).status_code == 200


@sqlite_only
@pytest.mark.parametrize("path", ["", "//", "//static/v/icons/icon.svg"])
def test_path_that_a_prefix_leaves_behind_is_served(client, path):
    assert (
        client.get(environ_overrides={"SCRIPT_NAME": "/game", "PATH_INFO": path}).status_code == 200
    )


@sqlite_only
def test_odd_request_does_not_change_how_the_next_is_routed(client):
    websocket = {"Connection": "Upgrade", "Upgrade": "websocket"}
    assert client.get("/healthz", headers=websocket).status_code == 400
    assert client.post("/healthz").status_code == 405
    assert client.get("/healthz").status_code == 200


@sqlite_only
@pytest.mark.parametrize(
    ("proxies", "headers", "binds_the_host"),
    [
        (1, {}, True),
        (1, {"X-Forwarded-Host": "game.example:443", "X-Forwarded-Prefix": "/"}, True),
        (1, {"X-Forwarded-Prefix": "/2048"}, False),
        (1, {"X-Forwarded-Host": "game.example:8443"}, False),
        (0, {}, False),
    ],
)
def test_hsts_is_sent_only_where_the_whole_host_is_ours(make_app, proxies, headers, binds_the_host):
    client = make_app(proxies=proxies).test_client()
    answer = client.get("/", headers={"X-Forwarded-Proto": "https"} | headers)
    assert ("Strict-Transport-Security" in answer.headers) == binds_the_host


@sqlite_only
@pytest.mark.parametrize(
    ("page", "believed"), [("http://localhost", True), ("http://game.example:8080", False)]
)
def test_forwarded_for_is_not_believed_once_a_proxy_is_seen_not_to_set_it(
    make_app, monkeypatch, page, believed
):
    counted = []
    monkeypatch.setattr(RateLimits, "count_new_player", lambda _, address: counted.append(address))
    app = make_app(proxies=1)
    app.test_client().get("/healthz")
    app.test_client().get("/state", headers={"Page-Origin": page})
    app.test_client().post("/new", headers={"X-Forwarded-For": "192.0.2.1"})
    assert counted == ["192.0.2.1" if believed else "127.0.0.1"]


def test_body_that_our_server_has_buffered_is_not_read_again():
    environ = {"CONTENT_LENGTH": "2"}
    assert request_body.keep_body(environ, b"{}") is None
    stream = environ["wsgi.input"]
    assert request_body.read_body(environ) is None
    assert environ["wsgi.input"] is stream and stream.read() == b"{}"
