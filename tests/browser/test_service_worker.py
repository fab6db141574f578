"""A return visit opens from the browser's cache, and still meets upgrades and login pages."""

import shutil
from threading import Event, Thread

import pytest
from playwright.sync_api import expect
from werkzeug import Request, Response
from werkzeug.middleware.dispatcher import DispatcherMiddleware
from werkzeug.serving import make_server
from werkzeug.utils import redirect

from game.web import factory
from harness.chromium import tiles_of, wait_for, wait_for_screens
from harness.server import ROOT, wait_until
from tests.browser.places import go_to
from tests.browser.tab import Tab
from tests.grids import grid
from tests.playing import sqlite_only

pytestmark = sqlite_only

BOARD = grid("2 2 0 64 / 0 1024")
BOOT = "JSON.parse(document.getElementById('boot').textContent)"
CACHE = """async () => {
    const found = {};
    for (const name of await caches.keys()) {
        const cache = await caches.open(name);
        for (const key of await cache.keys()) {
            found[key.url] = await (await cache.match(key)).text();
        }
    }
    return found;
}"""
LOGIN_PAGE = Response("<h1>Sign in</h1>", mimetype="text/html")


class Site:
    """One address, behind which a test changes the application, or answers in its place."""

    def __init__(self, app):
        self.app = app
        self.intercept = lambda request: None
        self.server = make_server("127.0.0.1", 0, self, threaded=True)
        self.url = f"http://127.0.0.1:{self.server.port}/"

    def __call__(self, environ, start_response):
        return (self.intercept(Request(environ)) or self.app)(environ, start_response)


@pytest.fixture
def site(app):
    site = Site(app)
    thread = Thread(target=site.server.serve_forever, kwargs={"poll_interval": 0.01})
    thread.start()
    yield site
    site.server.shutdown()
    thread.join()


@pytest.fixture
def install(site, visit):
    def install(path="", tab=None):
        page = (tab or visit("about:blank", ready=False, service_workers="allow")).page
        tab = Tab(page, site.url + path, site.url + path)
        tab.api("new", board=BOARD)
        tab.open()
        wait_for(page, f"navigator.serviceWorker.controller?.scriptURL.startsWith('{tab.url}s')")
        return tab

    return install


@pytest.fixture
def upgrade(site, make_app, tmp_path, monkeypatch):
    """Serves a release whose scripts note its name as they run."""

    def upgrade(name):
        for folder in ("static", "templates"):
            shutil.copytree(ROOT / folder, tmp_path / name / folder)
        for script in ("board", "screens"):
            with (tmp_path / name / f"static/dist/{script}.js").open("a") as file:
                file.write(f";window.{script}Release = '{name}';")
        monkeypatch.setattr(factory, "ROOT", tmp_path / name)
        site.app = make_app()
        return site.app.extensions["assets"].version

    return upgrade


def come_back(tab, address=""):
    """The page may reload itself, so only locators are safe to wait with after this."""
    tab.page.goto("about:blank")
    tab.page.goto(tab.url + address, wait_until="commit")


def versions(tab):
    return {url.split("/")[4] for url in tab.page.evaluate(CACHE) if "/static/" in url}


def runs_version(tab, version):
    expect(tab.page.locator(f"#script[src*='{version}']")).to_be_attached()
    tab.page.wait_for_load_state()


def test_visitor_downloads_one_language(site, install, visit):
    asked = []
    site.intercept = lambda request: asked.append(request.path)
    tab = install(tab=visit(opened=False, locale="pt-BR", service_workers="allow"))
    wait_for_screens(tab.page)
    for addresses in (asked, tab.page.evaluate(CACHE)):
        assert {one.rpartition("/")[2] for one in addresses if "/locales/" in one} == {"pt.json"}


@pytest.mark.smoke
@pytest.mark.parametrize("network", ["hangs", "is off"])
def test_return_visit_needs_no_network(site, install, network):
    tab, released = install(), Event()
    if network == "is off":
        site.server.shutdown()
        site.server.server_close()
    site.intercept = lambda _: released.wait(120) and Response(status=502)
    try:
        come_back(tab)
        expect(tab.page.locator("#board .tile")).to_have_count(4)
        assert tab.tiles == tiles_of(BOARD)
        tab.page.wait_for_load_state()
        tab.page.click("#menu")
        expect(tab.sheet).to_contain_text("Leaderboard")  # which is not among the first words
    finally:
        released.set()


def test_cache_holds_the_page_and_its_files_and_nothing_of_the_players(site, install):
    tab = install()
    tab.press("left")
    state = tab.reaches(lambda state: state["moves"])
    tab.page.goto(f"{site.url}replays/missing")
    assert "cached" not in tab.page.evaluate(BOOT)
    come_back(tab)
    cache = tab.page.evaluate(CACHE)
    listed = tab.page.request.get(site.url + site.app.extensions["assets"].address("files.json"))
    shared = {name for name in listed.json() if not name.startswith("locales/")}
    assert {url.split("/", 5)[-1] for url in cache} == {"", "locales/en.json", *shared}
    assert not any(state["id"] in text for text in cache.values())


def test_return_visit_catches_up_and_renews_the_cookie(install):
    tab = install()
    tab.page.goto("about:blank")
    tab.api("moves", dirs=["left"])
    context = tab.page.context
    (cookie,) = context.cookies()
    context.add_cookies([cookie | {"expires": -1}])
    come_back(tab)
    assert tab.page.evaluate(BOOT)["cached"]
    tab.reaches(lambda state: state["moves"] == 1)
    wait_until(lambda: context.cookies()[0]["expires"] > 0)


def test_cached_page_follows_the_theme_and_language(site, install):
    tab = install()
    html = tab.page.locator("html")
    go_to(tab, "settings")
    tab.page.get_by_label("Dark").check()
    with tab.page.expect_event("load"):
        tab.page.locator("button[lang=zh-Hans]").click()
    expect(html).to_have_attribute("lang", "zh-Hans")
    assert tab.page.url == f"{site.url}#settings"
    wait_until(lambda: '<html lang="zh-Hans"' in tab.page.evaluate(CACHE)[site.url])
    site.intercept = lambda _: Response(status=502)
    tab.page.add_init_script(
        "document.onreadystatechange = () => self.early ??= {...document.lastChild.dataset}"
    )
    come_back(tab)
    expect(html).to_have_attribute("lang", "zh-Hans")
    tab.page.wait_for_load_state()
    assert tab.page.evaluate("early.theme") == "dark"


def test_upgrade_reaches_the_next_visit_and_an_old_tab_keeps_its_own_version(install, upgrade):
    first = upgrade("first")
    old = install()
    tab = Tab(old.page.context.new_page(), old.url, old.url)
    second = upgrade("second")
    come_back(tab)
    runs_version(tab, second)
    wait_for_screens(tab.page)
    wait_for(tab.page, "boardRelease === 'second' && window.screensRelease === 'second'")
    late = (
        "fetch(script.src.replace('board', 'screens'), {cache: 'no-store'}).then((r) => r.text())"
    )
    assert old.page.evaluate(late).endswith("'first';")
    assert versions(tab) == {first, second}
    third = upgrade("third")
    come_back(tab)
    runs_version(tab, third)
    assert versions(tab) == {second, third}


def test_page_in_use_is_not_reloaded_for_an_upgrade(site, install, upgrade):
    tab, pressed = install(), Event()
    version = upgrade("new")
    site.intercept = lambda request: "cached" in request.args and not pressed.wait(30)
    tab.page.add_init_script("navigator.serviceWorker?.addEventListener('message', () => told = 1)")
    come_back(tab)
    tab.page.wait_for_load_state()
    tab.press("Shift")
    pressed.set()
    wait_for(tab.page, "window.told")
    assert tab.page.evaluate("[location.search, window.boardRelease]") == ["", None]
    come_back(tab)
    assert tab.page.evaluate(BOOT)["cached"]
    runs_version(tab, version)


@pytest.mark.parametrize("answer", [Response(status=502), LOGIN_PAGE], ids=["error", "login page"])
def test_version_with_a_file_missing_is_not_cached(site, install, upgrade, answer):
    tab, refused = install(), []
    before = tab.page.evaluate(CACHE)
    upgrade("new")

    def refuse(request):
        if request.path.endswith("screens.css"):
            refused.append(request)
            return answer
        return None

    site.intercept = refuse
    for visits in (1, 2):
        come_back(tab)
        wait_until(lambda visits=visits: len(refused) >= visits)
    assert tab.page.evaluate(CACHE) == before


@pytest.mark.parametrize(
    "refusal",
    [redirect("/login"), Response("<h1>Sign in</h1>", 401, mimetype="text/html"), LOGIN_PAGE],
    ids=["redirect", "401", "in place"],
)
def test_ended_login_reaches_the_login_page_which_is_not_cached(site, install, refusal):
    tab = install()
    before = tab.page.evaluate(CACHE)
    site.intercept = lambda request: LOGIN_PAGE if request.path == "/login" else refusal
    come_back(tab)
    expect(tab.page.get_by_role("heading")).to_have_text("Sign in")
    assert tab.page.evaluate(CACHE) == before
    site.intercept = lambda _: None
    come_back(tab)
    tab.reaches(lambda state: state["board"] == BOARD)


def test_manifest_is_asked_for_with_the_login_cookie(site, visit):
    tab = visit("about:blank", ready=False)
    tab.page.context.add_cookies([{"name": "login", "value": "yes", "url": site.url}])
    site.intercept = lambda request: "login" not in request.cookies and Response(status=401)
    tab.page.goto(site.url)
    manifest = tab.page.context.new_cdp_session(tab.page).send("Page.getAppManifest")
    assert "standalone" in manifest["data"]


def test_two_games_on_one_origin_keep_their_own_pages(site, install, make_app):
    site.app = DispatcherMiddleware(site.app, {"/games/2048": make_app()})
    outer = install()
    inner = install("games/2048/", outer)
    site.intercept = lambda _: Response(status=502)
    for tab, root in ((outer, "/"), (inner, "/games/2048/")):
        come_back(tab)
        tab.page.wait_for_load_state()
        assert tab.page.evaluate(BOOT)["root"] == root
        expect(tab.page.locator("#load-failure")).to_be_hidden()


def test_plain_http_has_no_worker_and_plays(visit, site):
    url = site.url.replace("127.0.0.1", "nearby.test")
    tab = visit(url, service_workers="allow")
    assert not tab.page.evaluate("'serviceWorker' in navigator")
    with tab.page.expect_response(lambda answer: answer.url.endswith("/moves") and answer.ok):
        tab.press("left", "right", "up")
