"""An address with no page: people get a way home, and programs get JSON."""

import pytest

BROWSER = {"Accept": "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8"}


@pytest.mark.parametrize(("path", "status"), [("/nothing", 404), ("/a/b/", 404), ("/new", 405)])
def test_browser_gets_a_way_home_in_its_language_and_theme(client, path, status):
    client.set_cookie("twenty48_preferences", "theme=dark")
    response = client.get(path, headers=BROWSER | {"Accept-Language": "zh-CN"})
    assert (response.status_code, response.mimetype) == (status, "text/html")
    assert 'lang="zh-Hans"' in response.text and 'data-theme="dark"' in response.text
    assert 'href="/">前往游戏' in response.text
    assert "Accept" in response.vary


@pytest.mark.parametrize("accept", ["", "*/*", "application/json", "text/html, application/json"])
def test_program_gets_json(client, accept):
    response = client.get("/nothing", headers={"Accept": accept})
    assert response.json == {"error": "not_found", "message": "There is nothing at '/nothing'."}
