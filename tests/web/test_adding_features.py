"""What a newcomer may write either works, or fails with the reason."""

from typing import Annotated

import flask
import pytest
from msgspec import UNSET, Meta, UnsetType

from game.play.errors import NotPossible
from game.web.bodies import Body
from game.web.views import Routes
from tests.playing import refusal, sqlite_only


@pytest.mark.parametrize(
    "write",
    [
        lambda session: session.__setitem__("x", 1),
        lambda session: session.update(x=1),
        lambda session: session.setdefault("x", 1),
    ],
    ids=["assign", "update", "setdefault"],
)
@sqlite_only
def test_session_says_why_it_keeps_nothing_but_the_player(app, write):
    with app.test_request_context(), pytest.raises(TypeError, match="'x': only the player"):
        write(flask.session)


def test_view_that_does_not_say_what_it_answers_is_named():
    def streak():
        return 3

    with pytest.raises(TypeError, match="streak must annotate what it returns"):
        Routes("extra").get("/streak")(streak)


@sqlite_only
def test_route_with_two_methods_and_a_converter_is_described(app):
    def view(number) -> str:
        return ""

    app.add_url_rule("/notes/<int:number>", "notes", view, methods=["GET", "POST"])
    operations = app.test_client().get("/openapi.json").json["paths"]["/notes/{number}"]
    assert {method: one["operationId"] for method, one in operations.items()} == {
        "get": "notes_get",
        "post": "notes_post",
    }


class Note(Body, frozen=True, kw_only=True):
    plain: int = 0
    optional: int | UnsetType = UNSET
    bounded: Annotated[int, Meta(ge=0)] = 0
    described: Annotated[int, Meta(description="a count")] | UnsetType = UNSET


@pytest.mark.parametrize(
    ("field", "said"),
    [
        ("plain", "is not valid"),
        ("optional", "is not valid"),
        ("bounded", "is not valid"),
        ("described", "must be a count"),
    ],
)
@sqlite_only
def test_body_field_needs_no_annotation(app, field, said):
    app.post("/note")(lambda: {"got": getattr(Note.read(), field)})
    client = app.test_client()
    assert client.post("/note", json={field: 3}).json == {"got": 3}
    refused = client.post("/note", json={field: "three"})
    assert refusal(refused) == (400, "bad_request")
    assert refused.json["message"].startswith(f"{field} {said}: Expected `int`")


@sqlite_only
def test_new_kind_of_refusal_is_answered_like_its_parent(app):
    class TooEarly(NotPossible):
        pass

    @app.get("/early")
    def early():
        raise TooEarly("Wait.")

    assert refusal(app.test_client().get("/early")) == (409, "not_possible")
