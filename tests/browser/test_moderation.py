"""This week's leaderboard, a player's own entry, and a moderator's Remove."""

import pytest
from playwright.sync_api import expect

from game.store.leaderboard import moderation
from tests.browser.places import finish, load
from tests.playing import sqlite_only

pytestmark = sqlite_only


@pytest.fixture
def player(visit, serve):
    url = serve()

    def player(name=None):
        tab = visit(url, opened=False)
        tab.direct = url
        if name:
            tab.api(f"games/{finish(tab, size=3)['id']}/submit", name=name)
        return tab

    return player


def test_player_finds_last_weeks_entry_under_all_time_and_changes_it(player, pass_days):
    tab = player("Anm")
    pass_days(7)
    load(tab, "#leaderboard")
    expect(tab.sheet.locator(".headline")).to_contain_text("No scores yet")
    tab.page.get_by_label("All time").check()
    expect(tab.sheet.locator(".own .time")).to_have_text("0s")
    tab.page.reload()
    tab.click("Change your entry")
    tab.page.get_by_label("Your name").fill("Ann")
    tab.click("Save name")
    expect(tab.sheet.locator(".own bdi")).to_have_text("Ann")
    tab.click("Change your entry")
    tab.click("Remove")
    expect(tab.sheet.locator(".headline")).to_contain_text("No scores yet")


def test_link_makes_a_moderator_who_removes_a_name_for_good(player, database):
    pupil, teacher = player("Rude"), player()
    link = f"#moderator/{moderation.invite(database)}"
    load(teacher, link)
    expect(teacher.page).to_have_url(f"{teacher.url}#moderator")
    teacher.click("Become a moderator")
    expect(teacher.sheet).to_contain_text("This browser is a moderator")
    load(teacher, "#leaderboard?size=3")
    teacher.click("Remove Rude")
    teacher.audit()
    teacher.click("Remove")
    expect(teacher.sheet.locator(".headline")).to_contain_text("No scores yet")

    load(pupil, link)
    pupil.click("Become a moderator")
    expect(pupil.sheet.get_by_role("alert")).to_contain_text("has been used")
    sent = pupil.api(f"games/{finish(pupil, size=3)['id']}/share", name="Ruder")["url"]
    load(pupil, "#leaderboard")
    pupil.page.get_by_label("Your name").fill("r u d e")
    pupil.click("Add to leaderboard")
    expect(pupil.sheet.get_by_role("alert")).to_contain_text("Choose another")

    teacher.page.goto(sent)
    teacher.click("Remove Ruder")
    teacher.click("Remove")
    expect(teacher.page.locator("body")).not_to_contain_text("Ruder")
