"""Which tests run by default, and which only with `--all`. A pytest plugin."""

import pytest

#: A test with one of these markers runs only with --all.
ONLY_WITH_ALL = {
    "services": "needs PostgreSQL, PgBouncer, nginx or curl",
    "slow": "takes seconds, or repeats another test in one more size, language or seed",
}
#: A test gets a marker from the fixtures that it uses.
MARKER_OF_FIXTURE = {"postgres": "services", "browser": "chromium"}
#: These import packages that only --all installs: numba, psycopg or Selenium.
FILES_ONLY_WITH_ALL = [
    "game/coach/compiled*.py",
    "game/coach/self_play.py",
    "game/coach/training.py",
    "game/store/postgres_connection.py",
    "tests/coach/test_play.py",
    "tests/coach/test_model.py",
    "tests/other_browsers",
    "tests/store/test_deadlines.py",
]


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="leave no test out, and allow no skip")


def pytest_configure(config):
    for name, meaning in (ONLY_WITH_ALL | {"chromium": "plays in Chromium"}).items():
        config.addinivalue_line("markers", f"{name}: {meaning}")


def pytest_ignore_collect(collection_path, config):
    if not config.option.all and any(map(collection_path.match, FILES_ONLY_WITH_ALL)):
        return True
    return None  # pytest's own rules decide


@pytest.hookimpl(tryfirst=True)  # before -m reads the markers
def pytest_collection_modifyitems(config, items):
    kept, left_out = [], []
    for item in items:
        for fixture in MARKER_OF_FIXTURE.keys() & item.fixturenames:
            item.add_marker(MARKER_OF_FIXTURE[fixture])
        runs = config.option.all or not any(map(item.get_closest_marker, ONLY_WITH_ALL))
        (kept if runs else left_out).append(item)
    config.hook.pytest_deselected(items=left_out)
    items[:] = kept


def pytest_sessionfinish(session):
    terminal = session.config.pluginmanager.get_plugin("terminalreporter")
    if session.config.option.all and terminal and terminal.stats.get("skipped"):
        terminal.line("\nWith --all, a skipped test is a failure.", red=True)
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


def pytest_terminal_summary(terminalreporter, config):
    if not config.option.all:
        terminalreporter.line(
            "Left out: slow tests, and those that need PostgreSQL, nginx, numba, WebKit or Firefox."
            "\nAdd --all to run them. The rule is in tests/selection.py."
        )
