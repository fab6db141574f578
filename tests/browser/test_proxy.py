"""Behind a real nginx with TLS, configured by deploy/nginx.conf."""

import socket
import ssl
import subprocess
import sys
from contextlib import closing, contextmanager
from http.client import HTTPSConnection

import pytest
from playwright.sync_api import expect

from harness.server import ROOT, Server
from harness.services import program
from tests.browser.places import go_to


@contextmanager
def nginx(folder, upstream, prefix, slash="/"):
    location = (ROOT / "deploy/nginx.conf").read_text().replace(":2048/", f":{upstream}/")
    location = location.replace("location / ", f"location {prefix}{slash} ")
    location = location.replace('Prefix ""', f'Prefix "{prefix}"')
    certificate = "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -keyout key -out cert"
    certificate += " -addext subjectAltName=IP:127.0.0.1"
    subprocess.run(["openssl", *certificate.split()], cwd=folder, check=True, capture_output=True)
    proxy = Server(folder, [str(program("nginx")), "-p", str(folder), "-c", "conf", "-e", "stderr"])
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    (folder / "conf").write_text(
        f"""daemon off; master_process off; pid pid; events {{}}
        http {{ access_log off; {"".join(f"{kind}_temp_path {kind};" for kind in kinds)}
            server {{ listen 127.0.0.1:{proxy.port} ssl;
                ssl_certificate cert; ssl_certificate_key key; {location} }} }}"""
    )
    with proxy:
        yield proxy.port


@pytest.mark.services
@pytest.mark.parametrize("prefix", ["", "/games/2048"])
def test_page_cookie_origin_and_address_are_right(visit, tmp_path, prefix):
    game = Server(tmp_path, GAME_PROXIES="1", GAME_WORKERS="1")
    with game, nginx(tmp_path, game.port, prefix) as port:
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
        assert [*statuses("127.0.0.2", {}, 601)] == [200] * 600 + [429]
        assert [*statuses("127.0.0.2", {"X-Forwarded-For": "192.0.2.1"})] == [429]
        assert [*statuses("127.0.0.3", {})] == [200]


@pytest.mark.services
@pytest.mark.parametrize("slash", ["/", ""], ids=["location /game/", "location /game"])
def test_prefix_with_no_final_slash_plays(visit, tmp_path, slash):
    game = Server(tmp_path, GAME_PROXIES="1", GAME_WORKERS="1")
    with game, nginx(tmp_path, game.port, "/game", slash) as port:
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


def test_forwarded_headers_are_ignored_without_the_setting(visit):
    forged = {"X-Forwarded-Proto": "https", "X-Forwarded-Prefix": "/elsewhere"}
    (cookie,) = visit(extra_http_headers=forged).page.context.cookies()
    assert (cookie["path"], cookie["secure"]) == ("/", False)
