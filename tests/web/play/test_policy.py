import pytest

from tests.playing import finish, play, post, sqlite_only

pytestmark = pytest.mark.usefixtures("remembered_reviews")

FLAGS = ("ranked", "counts_for_best", "reviewable")


@sqlite_only
@pytest.mark.parametrize(
    ("start", "help_taken", "flags"),
    [
        ({}, None, (True, True, True)),
        ({"daily": True}, None, (True, True, True)),
        ({"size": 3}, None, (True, True, False)),
        ({"seed": "known"}, None, (False, False, True)),
        ({}, "/undo", (False, True, True)),
        ({}, "/hint", (False, True, True)),
    ],
)
def test_flags_say_what_the_server_will_do(client, start, help_taken, flags):
    post(client, "/new", **start)
    assert not play(client, 1)["reviewable"]
    if help_taken:
        post(client, help_taken)
    state = finish(client)
    game = f"/games/{state['id']}"
    for answer in (state, client.get(game).json):
        assert tuple(answer[flag] for flag in FLAGS) == flags
    submitted = client.post(f"{game}/submit", json={"name": "Me"}).status_code == 200
    reviewed = client.get(f"{game}/review").status_code < 300
    assert (submitted, state["best"] == state["score"], reviewed) == flags
