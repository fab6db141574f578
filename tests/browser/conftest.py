from contextlib import ExitStack
from threading import Thread

import pytest
from werkzeug.serving import make_server

from harness import clock
from harness.bundle import check_bundle
from harness.chromium import chromium
from harness.relay import Relay
from tests.browser.tab import Tab

#: The page ignores a hasty second click at one place. A test's clicks are all meant, so each
#: is stamped a second after the last, however fast the machine is.
UNHURRIED = """{
    let now = 0;
    addEventListener("mousedown", () => { now += 1000; }, true);
    const stamp = { get: () => now, configurable: true };
    Object.defineProperty(MouseEvent.prototype, "timeStamp", stamp);
}"""


@pytest.fixture(scope="session")
def browser():
    check_bundle()
    nearby = (
        "--host-resolver-rules=MAP nearby.test 127.0.0.1"  # which is not trusted as loopback is
    )
    with chromium("--disable-gpu", "--disable-software-rasterizer", nearby) as browser:
        yield browser


@pytest.fixture
def visit(browser, server):
    """Opens the game in a fresh browser profile. A script error fails the test.

    Nothing is animated, which is cheaper, unless the options have `MOTION`. With `opened=False` the
    tab stays blank, for a test that plays through the API and then loads an address.
    """
    contexts, errors = [], []

    def note(message):
        if message.type == "error" and "Failed to load resource" not in message.text:
            errors.append(message.text)

    def visit(url=server.url, start=None, script=None, ready=True, opened=True, **options):
        usual = {"locale": "en-US", "timezone_id": "UTC", "reduced_motion": "reduce"}
        usual["service_workers"] = "block"  # a worker would answer ahead of a test's routes
        context = browser.new_context(**usual | options)
        contexts.append(context)
        context.set_default_timeout(20_000)
        context.on("weberror", lambda failure: errors.append(failure.error))
        context.on("console", note)
        context.add_init_script(f"{clock.for_page()};{UNHURRIED};{script or ''}")
        tab = Tab(context.new_page(), url, server.url)
        if start is not None:
            tab.api("new", **start)
        return tab.open(ready) if opened else tab

    yield visit
    for context in contexts:
        context.close()
    assert not errors


@pytest.fixture
def serve(make_app):
    """`serve()` gives the address of a server in this process, which shares the test's clock."""
    with ExitStack() as cleanup:

        def serve():
            server = make_server("127.0.0.1", 0, make_app(), threaded=True)
            thread = Thread(target=server.serve_forever, kwargs={"poll_interval": 0.01})
            thread.start()
            cleanup.callback(thread.join)
            cleanup.callback(server.shutdown)
            return f"http://127.0.0.1:{server.port}/"

        yield serve


@pytest.fixture
def relay(server):
    with Relay(server.port) as relay:
        yield relay


@pytest.fixture(
    params=[
        {"color_scheme": "light", "viewport": {"width": 1280, "height": 800}},
        {"color_scheme": "dark", "viewport": {"width": 320, "height": 568}, "locale": "zh-CN"},
    ],
    ids=["light English desktop", "dark Chinese phone"],
)
def look(request):
    return request.param
