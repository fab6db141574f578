from game import Game
from game.store import chunks
from tests.grids import ABOUT_TO_LOSE
from tests.playing import finish, finished, play, post, refusal


def test_game_is_private_until_shared(app, client):
    state, visitor = finished(client), app.test_client()
    for path in (f"/games/{state['id']}", f"/games/{state['id']}/replay"):
        assert client.get(path).status_code == 200
        assert refusal(visitor.get(path)) == (404, "not_found")
    assert refusal(visitor.post(f"/games/{state['id']}/share")) == (404, "not_found")
    assert visitor.get(f"/replays/{state['id']}").status_code == 404


def test_link_needs_no_cookie_and_reveals_nothing_of_the_player(app, client):
    state, visitor = finished(client), app.test_client()
    url = post(client, f"/games/{state['id']}/share")["url"]
    assert post(client, f"/games/{state['id']}/share")["url"] == url
    assert len(url.rpartition("/")[2]) >= 22
    assert client.get("/state").json == state
    for response in (visitor.get(url), visitor.get(f"{url}/frames")):
        assert response.status_code == 200 and "Set-Cookie" not in response.headers
        for private in (state["id"], client.get_cookie("twenty48").value):
            assert private not in url + response.text


def test_frames_are_the_game_that_the_seed_deals(client):
    state = finished(client, size=5)
    path = post(client, f"/games/{state['id']}/share")["url"] + "/frames"
    game = Game.new(size=5, seed=client.get(path).json["seed"])
    while not game.over:
        first, *later = client.get(f"{path}?start={game.moves}").json["frames"]
        assert first["board"] == game.board.rows and 0 < len(later) <= 64
        for frame in later:
            game, _ = game.move(frame["step"]["dir"])
            assert (frame["move"], frame["board"]) == (game.moves, game.board.rows)
    assert game.score == state["score"]
    assert len(client.get(f"{path}?start=99999999999999").json["frames"]) == 1


def test_any_point_loads_only_its_own_chunks(client, monkeypatch):
    post(client, "/new", size=8)
    state, asked, load = play(client, 1000), [], chunks.load
    monkeypatch.setattr(chunks, "load", lambda *a: asked.extend(a[2:]) or load(*a))
    assert client.get(f"/games/{state['id']}/replay?start=500").json["frames"][0]["move"] == 500
    assert set(asked) == {7, 8}


def test_game_in_progress_cannot_be_shared_and_keeps_its_seed(client):
    post(client, "/new")
    state = play(client, 5)
    assert refusal(client.post(f"/games/{state['id']}/share")) == (409, "not_possible")
    assert client.get(f"/games/{state['id']}/replay").json["seed"] is None


def test_game_from_a_given_board_replays_but_offers_no_seed(client):
    url = post(client, f"/games/{finished(client, board=ABOUT_TO_LOSE)['id']}/share")["url"]
    replay = client.get(f"{url}/frames").json
    assert (replay["frames"][0]["board"], replay["seed"]) == (ABOUT_TO_LOSE, None)


def test_undo_after_sharing_leaves_the_shared_game_as_it_was(client):
    state = finished(client, size=5)
    path = post(client, f"/games/{state['id']}/submit", name="Me")["replay"] + "/frames?start="

    def everything():
        return [client.get(f"{path}{start}").json for start in range(0, state["moves"], 64)]

    before = everything()
    for _ in range(70):
        copy = post(client, "/undo")
    assert copy["id"] != state["id"] and not copy["ranked"]
    post(client, "/moves", dirs=["up", "left"] * 5)
    finish(client)
    assert everything() == before
    assert client.get("/leaderboard?size=5").json["own"]["score"] == state["score"]


def test_every_link_of_a_player_who_shares_much_stays_open(app, client):
    links = [
        post(client, f"/games/{finished(client, board=ABOUT_TO_LOSE)['id']}/share")["url"]
        for _ in range(215)
    ]
    friend = app.test_client()
    assert {friend.get(f"{link}/frames").status_code for link in links} == {200}
