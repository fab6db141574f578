"""Which tests run. A pytest plugin.

`--all` runs every test. Without it, those marked `services` are left out, and so are those marked
`slow` unless a file or folder is named. A test in Chromium is slow unless it is marked `smoke`.
"""

import pytest

MARKERS = {
    "services": "needs PostgreSQL, PgBouncer, nginx or curl; implied by the `postgres` fixture",
    "chromium": "plays in Chromium; implied by the `browser` fixture",
    "slow": "takes seconds; implied by `chromium`",
    "smoke": "one of the main paths through a feature, so run by default though it needs Chromium",
}
#: These import packages that only --all installs: numba, psycopg or Selenium.
FILES_ONLY_WITH_ALL = [
    "game/coach/compiled.py",
    "game/coach/pupils.py",
    "game/coach/self_play.py",
    "game/coach/training.py",
    "game/store/postgres_driver.py",
    "tests/coach/test_play.py",
    "tests/coach/test_training.py",
    "tests/other_browsers",
    "tests/store/test_postgres.py",
]


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="leave no test out, and allow no skip")


def pytest_configure(config):
    for name, meaning in MARKERS.items():
        config.addinivalue_line("markers", f"{name}: {meaning}")


def pytest_ignore_collect(collection_path, config):
    if not config.option.all and any(map(collection_path.match, FILES_ONLY_WITH_ALL)):
        return True
    return None  # pytest's own rules decide


def markers_left_out(config):
    if config.option.all:
        return []
    paths_are_named = config.args_source is pytest.Config.ArgsSource.ARGS
    return ["services"] if paths_are_named else ["services", "slow"]


def add_implied_markers(item):
    if "postgres" in item.fixturenames:
        item.add_marker("services")
    if "browser" in item.fixturenames:
        item.add_marker("chromium")
        if not item.get_closest_marker("smoke"):
            item.add_marker("slow")


@pytest.hookimpl(tryfirst=True)  # before -m reads the markers
def pytest_collection_modifyitems(config, items):
    kept, left_out = [], []
    for item in items:
        add_implied_markers(item)
        is_left_out = any(map(item.get_closest_marker, markers_left_out(config)))
        (left_out if is_left_out else kept).append(item)
    config.hook.pytest_deselected(items=left_out)
    items[:] = kept


def pytest_sessionfinish(session):
    terminal = session.config.pluginmanager.get_plugin("terminalreporter")
    if session.config.option.all and terminal and terminal.stats.get("skipped"):
        terminal.line("\nWith --all, a skipped test is a failure.", red=True)
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


def pytest_terminal_summary(terminalreporter, config):
    if markers := markers_left_out(config):
        terminalreporter.line(
            f"Left out: tests marked {' or '.join(markers)}, and those that need numba, WebKit or "
            "Firefox.\nAdd --all to run them. The rule is in tests/selection.py."
        )
