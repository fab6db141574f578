"""Behind a real nginx, configured by deploy/nginx.conf or in the ways that hosts often do."""

import socket
import ssl
import subprocess
import sys
from contextlib import closing, contextmanager
from http.client import HTTPSConnection

import pytest
from playwright.sync_api import expect

from harness.server import ROOT, Server, free_port, wait_until
from harness.services import program
from tests.browser.places import go_to
from tests.playing import ROUND


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("game"), GAME_PROXIES="1", GAME_WORKERS="1") as game:
        yield game


def nginx(folder, upstream, prefix, slash="/"):
    location = (ROOT / "deploy/nginx.conf").read_text().replace(":2048/", f":{upstream}/")
    location = location.replace("location / ", f"location {prefix}{slash} ")
    location = location.replace('Prefix ""', f'Prefix "{prefix}"')
    return nginx_with(folder, location)


@contextmanager
def nginx_with(folder, location, tls=True):
    certificate = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key"
    certificate += " -subj /CN=test -out cert -addext subjectAltName=IP:127.0.0.1"
    subprocess.run(["openssl", *certificate.split()], cwd=folder, check=True, capture_output=True)
    proxy = Server(folder, [str(program("nginx")), "-p", str(folder), "-c", "conf", "-e", "stderr"])
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    (folder / "conf").write_text(
        f"""daemon off; master_process off; pid pid; events {{}}
        http {{ access_log access.log; {"".join(f"{kind}_temp_path {kind};" for kind in kinds)}
            server {{ listen 127.0.0.1:{proxy.port} {"ssl" * tls};
                ssl_certificate cert; ssl_certificate_key key; {location} }} }}"""
    )
    with proxy:
        yield proxy.port


@pytest.mark.services
@pytest.mark.parametrize("prefix", ["", "/games/2048"])
def test_page_cookie_origin_and_address_are_right(visit, game, tmp_path, prefix):
    with nginx(tmp_path, game.port, prefix) as port:
        origin = f"https://127.0.0.1:{port}"
        tab = visit(f"{origin}{prefix}/", ignore_https_errors=True)
        tab.direct = tab.url
        tab.press("left", "right")
        tab.reaches(lambda state: state["moves"])
        go_to(tab, "settings")
        tab.page.get_by_label("Dark").check()
        expect(tab.open().page.locator("html")).to_have_attribute("data-theme", "dark")
        cookies = [(one["path"], one["secure"]) for one in tab.page.context.cookies()]
        assert cookies == [(prefix or "/", True)] * 2

        trust = ssl.create_default_context(cafile=tmp_path / "cert")
        trust.verify_flags &= ~ssl.VERIFY_X509_STRICT

        def statuses(source, headers, times=1):
            link = HTTPSConnection("127.0.0.1", port, source_address=(source, 0), context=trust)
            with closing(link):
                for _ in range(times):
                    link.request("POST", f"{prefix}/new", headers=headers)
                    response = link.getresponse()
                    response.read()
                    yield response.status

        assert [*statuses("127.0.0.1", {"Origin": origin})] == [200]
        assert [*statuses("127.0.0.1", {"Origin": "https://elsewhere.example"})] == [403]
        if not prefix:  # which has no bearing on whose address is counted
            assert [*statuses("127.0.0.2", {}, 601)] == [200] * 600 + [429]
            assert [*statuses("127.0.0.2", {"X-Forwarded-For": "192.0.2.1"})] == [429]
            assert [*statuses("127.0.0.3", {})] == [200]


@pytest.mark.services
@pytest.mark.parametrize("slash", ["/", ""], ids=["location /game/", "location /game"])
def test_prefix_with_no_final_slash_plays(visit, game, tmp_path, slash):
    with nginx(tmp_path, game.port, "/game", slash) as port:
        tab = visit(f"https://127.0.0.1:{port}/game", ignore_https_errors=True)
        tab.direct = f"{tab.url}/"
        tab.press("left", "right")
        tab.reaches(lambda state: state["moves"])
        answer = tab.page.request.get(tab.url, max_redirects=0)
        assert answer.status == 200 or answer.headers["location"] == "/game/"


@pytest.mark.services
@pytest.mark.parametrize("prefix", ["", "/games/2048"])
def test_public_address_is_passed_on_when_no_host_header_arrives(tmp_path, prefix):
    """As in HTTP/3, the name is in the request's target alone."""
    show_address = (
        "import flask; app = flask.Flask('echo');"
        "app.get('/here')(lambda: flask.request.headers['X-Forwarded-Host']); app.run(port={port})"
    )
    echo = Server(tmp_path, [sys.executable, "-c", show_address])
    with echo, nginx(tmp_path, echo.port, prefix) as port:
        trust = ssl.create_default_context(cafile=tmp_path / "cert")
        trust.verify_flags &= ~ssl.VERIFY_X509_STRICT
        plain = socket.create_connection(("127.0.0.1", port), timeout=30)
        with trust.wrap_socket(plain, server_hostname="127.0.0.1") as link:
            link.sendall(f"GET https://game.example:{port}{prefix}/here HTTP/1.0\r\n\r\n".encode())
            with link.makefile("rb") as answer:
                assert answer.read().endswith(f"\r\n\r\ngame.example:{port}".encode())


HOST = "proxy_set_header Host $host;"
FOR = "proxy_set_header X-Forwarded-For $remote_addr;"
PROTO = "proxy_set_header X-Forwarded-Proto $scheme;"
#: What Caddy and Traefik send unless told otherwise.
AS_CADDY = f"{FOR} {PROTO} proxy_set_header Host $http_host;"
AS_CADDY += "proxy_set_header X-Forwarded-Host $http_host;"


@contextmanager
def proxied(folder, headers, proxies, scheme="http", prefix="/"):
    """The game, and its address under a host name, where browsers trust plain HTTP with less."""
    with Server(folder, GAME_PROXIES=str(proxies), GAME_WORKERS="1") as game:
        location = f"location {prefix} {{ proxy_pass {game.url}; {headers} }}"
        location += " location / { return 404; }" * (prefix != "/")
        with nginx_with(folder, location, scheme == "https") as port:
            yield game, f"{scheme}://nearby.test:{port}{prefix}"


def warnings(game):
    return [line for line in game.log.splitlines() if " WARNING " in line]


def play_until_stored(tab):
    with tab.page.expect_response(lambda answer: answer.url.endswith("/moves") and answer.ok):
        tab.press(*ROUND)


@pytest.mark.services
@pytest.mark.parametrize(
    ("scheme", "headers", "proxies", "advice"),
    [
        pytest.param("http", HOST + FOR, 1, ["Host with its port"], id="Host without its port"),
        pytest.param("http", "", 1, ["Host with its port", "without X-Forwarded-For"], id="bare"),
        pytest.param("https", "", 0, ["X-Forwarded-Proto"], id="bare TLS"),
        pytest.param("https", HOST + PROTO, 0, ["Host with its port"], id="TLS, and says so"),
        pytest.param("https", AS_CADDY, 0, ["GAME_PROXIES is 0"], id="Caddy, untrusted"),
        pytest.param("https", AS_CADDY, 1, [], id="Caddy"),
    ],
)
def test_common_set_ups_give_a_game_with_right_links_and_cookies(
    visit, tmp_path, scheme, headers, proxies, advice
):
    with proxied(tmp_path, headers, proxies, scheme) as (game, url):
        tab = visit(url, ignore_https_errors=True)
        play_until_stored(tab)
        tab.page.goto(f"{url}#devices")
        tab.click("Make my link")
        assert tab.sheet.get_by_role("textbox").input_value().startswith(f"{url}#join/")
        tab.page.goto(f"{url}healthz")  # this renews the cookie, with no script to say where it is
        assert {one["secure"] for one in tab.page.context.cookies()} == {scheme == "https"}
        assert len(warnings(game)) == len(advice)
        assert all(words in line for words, line in zip(advice, warnings(game), strict=True))


@pytest.mark.services
def test_page_on_another_port_of_the_host_cannot_pass_for_ours(browser, tmp_path):
    empty, files = tmp_path / "empty", ["-m", "http.server", "-b", "127.0.0.1", "{port}"]
    with (
        proxied(tmp_path, HOST + FOR, 1) as (_, url),
        Server(empty, [sys.executable, *files], empty) as neighbour,
        browser.new_context() as context,
    ):
        page = context.new_page()
        with page.expect_response("**/new") as first:
            page.goto(url)
        rev = first.value.json()["rev"]
        page.goto(f"http://nearby.test:{neighbour.port}/")  # which shares the game's cookie
        send = """async (url) => {
            for (const mode of ["cors", "no-cors"]) {
                const headers = {"Page-Origin": location.origin};
                await fetch(url, {method: "POST", credentials: "include", mode, headers})
                    .catch(() => {});
            }
        }"""
        page.evaluate(send, f"{url}new")
        wait_until(lambda: '"POST /new HTTP/1.1" 403' in (tmp_path / "access.log").read_text())
        assert '"OPTIONS /new' in (tmp_path / "access.log").read_text()
        assert page.goto(f"{url}state").json()["rev"] == rev


@pytest.mark.services
@pytest.mark.parametrize(
    ("headers", "prefix", "named"),
    [('proxy_set_header Page-Origin "";', "/", "Host"), (AS_CADDY, "/2048/", "X-Forwarded-Prefix")],
    ids=["address hidden", "prefix hidden"],
)
def test_set_up_that_cannot_work_names_the_header(browser, tmp_path, headers, prefix, named):
    with proxied(tmp_path, headers, 1, prefix=prefix) as (game, url), browser.new_page() as page:
        for _ in range(2):
            page.goto(url)
            expect(page.get_by_text("This site is not set up right")).to_contain_text(named)
            wait_until(lambda: warnings(game))
        (line,) = warnings(game)
        assert named in line


@pytest.mark.services
def test_logs_of_nginx_keep_no_shared_address(browser, tmp_path):
    with nginx(tmp_path, free_port(), "") as port:
        with browser.new_page(ignore_https_errors=True) as page:
            assert page.request.get(f"https://127.0.0.1:{port}/replays/hidden").status == 502
        assert not [log for log in tmp_path.glob("*.log") if "replays" in log.read_text()]


def test_forwarded_prefix_is_ignored_without_the_setting(visit):
    forged = {"X-Forwarded-Prefix": "/elsewhere"}
    (cookie,) = visit(extra_http_headers=forged).page.context.cookies()
    assert (cookie["path"], cookie["secure"]) == ("/", False)
