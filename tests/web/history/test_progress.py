"""What is said of a player's progress, and the host's statistics."""

import pytest

from game import Rules
from game.cli import main
from tests.playing import finish, finished, play, post, sqlite_only
from tests.web.history.files import add, as_list, bots_game


def progress(client):
    return client.get("/games").json["improvement"][0]


def after_games(client, *results):
    """The progress of finished 4×4 games, oldest first, from (score, power of the top tile)."""
    (record,) = as_list(bots_game(keys=1))["games"]
    games = [
        record
        | {"id": f"game{number}", "counts_for_best": True}
        | {"earned": {"score": score, "top_tile": 2**top, "finished": True, "moves": 1}}
        for number, (score, top) in enumerate(results)
    ]
    add(client, {"games": games[::-1]})
    return progress(client)


WEAK, STRONG = [(2000, 7), (3000, 8), (2500, 8)], [(12000, 10), (50000, 12), (16000, 10)]


@sqlite_only
@pytest.mark.parametrize(
    ("results", "trend"),
    [
        (WEAK + STRONG, "up"),
        (STRONG + WEAK, "down"),
        (WEAK + WEAK[:2] + STRONG[1:2], "unclear"),
        (WEAK + STRONG[:2], None),
    ],
)
def test_trend_is_stated_only_when_it_is_clear(client, results, trend):
    assert after_games(client, *results)["trend"] == trend


def test_latest_games_are_compared_with_as_many_just_before(client):
    found = after_games(client, *STRONG * 9, *WEAK[1:] * 10, *STRONG[:2] * 10)
    assert (found["games"], len(found["scores"])) == (67, 50)
    assert [
        (one["games"], one["mean_score"], {at["tile"]: at["games"] for at in one["reached"]})
        for one in (found["before"], found["lately"])
    ] == [
        (20, 2750, {512: 0, 1024: 0, 2048: 0, 4096: 0}),
        (20, 31000, {512: 20, 1024: 20, 2048: 10, 4096: 10}),
    ]


@sqlite_only
@pytest.mark.parametrize(
    ("tops", "usual", "reached"),
    [
        ([7], 128, {64: 1, 128: 1, 256: 0}),
        ([7, 9], 128, {64: 2, 128: 2, 256: 1, 512: 1, 1024: 0}),
        ([9, 5, 9], 512, {256: 2, 512: 2, 1024: 0}),
        ([12] * 30 + [8] * 9 + [9] * 11, 512, {256: 20, 512: 11, 1024: 0}),
    ],
)
def test_usual_tile_is_what_more_than_half_of_the_last_twenty_games_reached(
    client, tops, usual, reached
):
    recent = after_games(client, *((1000, top) for top in tops))["recent"]
    assert (recent["games"], recent["usual_tile"]) == (min(20, len(tops)), usual)
    assert {one["tile"]: one["games"] for one in recent["reached"]} == reached


def test_games_have_their_boards_and_the_best_of_each_kind_is_named(client):
    small = [finished(client, size=3) for _ in range(3)]
    large = finished(client)
    practice = finished(client, size=5, seed="practice")
    history = client.get("/games").json
    boards = [state["board"] for state in (*small, large, practice)]
    assert [game["board"] for game in history["games"]] == boards[::-1]
    best = max(small, key=lambda state: state["score"])
    assert set(history["best_ids"]) == {large["id"], best["id"]}
    assert history["improvement"][0]["best_tile"] == max(map(max, large["board"]))


def test_only_finished_games_outside_practice_count_by_size_and_rule(client):
    counted = [finished(client, size=3) for _ in range(2)]
    finished(client, size=3, seed="practice")
    post(client, "/new", size=3)
    post(client, "/hint")
    counted.append(finish(client))
    post(client, "/new", size=3)
    play(client, 2)
    classic = finished(client, size=3, spawn="classic")
    history = client.get("/games").json
    assert [(one["scores"], one["games_needed"]) for one in history["improvement"]] == [
        ([classic["score"]], 5),
        ([state["score"] for state in counted], 3),
    ]
    assert sum(game["counts_for_progress"] for game in history["games"]) == 4


def play_well(client, until):
    """With a hint for every move."""
    state = client.get("/state").json
    while not (state["over"] or until(state)):
        state = post(client, f"/move/{post(client, '/hint')['hint']['dir']}")
    return state


def test_hint_after_a_win_takes_nothing_away(client, monkeypatch):
    monkeypatch.setattr(Rules, "goal", 32)
    post(client, "/new")
    won = play(client, 50)
    before = client.get("/games").json
    post(client, "/hint")
    after = client.get("/games").json
    assert (won["won"], after["totals"]["own_won"]) == (True, 1)
    assert all(after[name] == before[name] for name in ("totals", "improvement", "best_ids"))
    assert after["improvement"][0]["recent"]["top_tile"] == won["best_tile"]


def test_progress_shows_how_far_a_game_got_after_its_first_ending(client):
    lost = finished(client, size=3)
    for _ in range(lost["moves"] - 1):
        post(client, "/undo")
    state = play_well(client, lambda state: state["best_tile"] > lost["best_tile"])
    end = finish(client)
    assert state["best_tile"] > lost["best_tile"]
    found = progress(client)
    assert (found["games"], found["scores"]) == (1, [end["score"]])
    assert found["recent"]["top_tile"] == end["best_tile"]


@sqlite_only
def test_deleting_keeps_theme_and_language_but_not_the_name(client):
    client.set_cookie("twenty48_preferences", "theme=dark&name=Me&language=zh-Hans")
    post(client, "/forget")
    assert client.get_cookie("twenty48_preferences").value == "theme=dark&language=zh-Hans"


def test_stats_count_players_games_and_todays_players(
    app, client, pass_days, tmp_path, database_url, monkeypatch, capsys
):
    finished(client, size=3)
    post(client, "/undo")
    post(client, "/new")
    play(client, 3)
    pass_days(1)
    post(client, "/link")
    finished(app.test_client(), size=3)
    post(app.test_client(), "/new")
    monkeypatch.setenv("GAME_DATA_DIR", str(tmp_path))
    monkeypatch.setenv("DATABASE_URL", database_url)
    main(["stats"])
    assert capsys.readouterr().out.splitlines() == [
        "Players: 2",
        "Players who moved today (UTC): 1",
        "Visitors who have not moved: 1",
        "Games: 3",
    ]
