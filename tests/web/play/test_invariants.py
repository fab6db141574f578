"""The invariants of docs/architecture.md, through any order of all that a player can do."""

from collections import Counter
from datetime import timedelta

from hypothesis import Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)
from sqlalchemy import select

from game import Game
from game.play import calendar, policy
from game.play.draft import Draft
from game.play.move_log import MoveLog, into_chunks
from game.store import games, tables, totals
from game.store.documents import decode
from game.store.documents.game import SavedGame, Standing
from game.store.leaderboard import entries
from tests.playing import ROUND, finish, finished, join, play, post

some, either = st.integers(0, 5), st.booleans()
AMONG_FRIENDS = "Only friends"
STANDINGS = list(Standing)


def position(state):
    return state["board"], state["score"], state["moves"]


class Player(RuleBasedStateMachine):
    def __init__(self, app, pass_days):
        super().__init__()
        self.app, self.pass_days, self.client = app, pass_days, app.test_client()
        self.database = app.extensions["twenty48"].database
        self.told, self.friends = {}, []

    @initialize(start=st.sampled_from([{}, {"size": 3}, {"daily": True}]))
    def begin(self, start):
        self.heard = ""  # every answer so far
        self.told = {}  # the latest state that was acknowledged under each id
        self.assisted, self.final = set(), set()  # ids
        self.seeds = ["chosen"]
        self.public = {}  # the frames of each link that has been seen open
        self.links, self.sent = [], set()  # all links, and those made for friends
        self.identities, self.standings, self.highs = {}, {}, Counter()
        self.friends = []
        self.ask("POST", "/new", **start)
        self.move("left", 64)

    def teardown(self):
        if self.told:
            self.check_what_no_later_step_could_mend()
        for who in (self.client, *self.friends):
            who.post("/forget")

    def ask(self, method, path, **fields):
        response = self.client.open(path, method=method, json=fields or None)
        assert response.status_code in (200, 409), response.json
        assert "damaged" not in response.text
        self.heard += response.text
        answer = response.json if response.status_code == 200 else {}
        if "rev" in answer:
            self.state = answer
            self.note(answer)
        if answer.get("seed"):
            self.seeds.append(answer["seed"])
        return answer

    def note(self, state):
        if state["id"] in self.final:
            assert position(state) == position(self.told[state["id"]])
        self.told[state["id"]] = state
        if state["over"] and state["ranked"]:
            self.final.add(state["id"])

    def pick(self, number):
        return list(self.told)[-1 - number % len(self.told)]

    def helped(self, answer):
        if answer:
            self.assisted.add(answer["id"])

    @rule(choice=st.sampled_from([{}, {"size": 3}, {"daily": True}]))
    def start(self, choice):
        self.ask("POST", "/new", **choice)

    @rule(days=st.integers(-2, 2))
    def start_another_days_board(self, days):
        self.ask("POST", "/new", daily=True, day=str(calendar.today() + timedelta(days)))

    @rule(number=some)
    def start_on_a_known_seed(self, number):
        self.helped(self.ask("POST", "/new", seed=self.seeds[-1 - number % len(self.seeds)]))

    @precondition(lambda self: self.links)
    @rule()
    def take_up_a_challenge(self):
        self.helped(self.ask("POST", f"{self.links[-1]}/challenge"))

    @rule(number=some, back=st.sampled_from([0, 1, 40]), rounds=st.sampled_from([None, 0, 64]))
    def practise(self, number, back, rounds):
        source = self.told[self.pick(number)]
        where = {"id": source["id"], "moves": max(0, source["moves"] - back)}
        if copy := self.ask("POST", "/new", **{"from": where}):
            assert (copy["standing"], copy["continues"]) == ("practice", source["id"])
            self.helped(None if source["over"] else source)
            if rounds is not None:
                self.move("up", rounds)

    @rule(first=st.sampled_from(ROUND), rounds=st.sampled_from([0, 3, 64, 64]))
    def move(self, first, rounds):
        before = self.state
        after = self.ask("POST", "/moves", dirs=[first, *ROUND * rounds][:256])
        if after["standing"] == "practice":
            assert after["best"] == before["best"]
        elif after["moved"]:
            assert after["best"] >= after["score"]

    @rule(times=st.sampled_from([1, 3, 20]), rounds=st.sampled_from([None, 0, 64]))
    def undo(self, times, rounds):
        for _ in range(times):
            self.helped(self.ask("POST", "/undo"))
        if rounds is not None:
            self.move("up", rounds)

    @precondition(lambda self: self.state["can_redo"])
    @rule()
    def redo(self):
        while self.state["can_redo"]:
            self.ask("POST", "/redo")

    @rule()
    def hint(self):
        self.helped(self.ask("POST", "/hint"))

    @rule(number=st.none() | some)
    def restore(self, number):
        self.ask("POST", "/restore", **({} if number is None else {"id": self.pick(number)}))

    @rule(number=some, page=st.sampled_from(["review", "replay"]))
    def look(self, number, page):
        self.ask("GET", f"/games/{self.pick(number)}/{page}")

    @rule(number=some)
    def share(self, number):
        chosen = self.pick(number)
        if answer := self.ask("POST", f"/games/{chosen}/share", name=AMONG_FRIENDS):
            self.final.add(chosen)
            self.links.append(answer["url"])
            self.sent.add(answer["url"])

    @rule(number=some)
    def submit(self, number):
        path = f"/games/{self.pick(number)}/submit"
        if entry := self.ask("POST", path, name="For everyone"):
            self.links += filter(None, [entry["replay"]])
            assert not self.ask("POST", path, name="For everyone")

    @rule(letter=st.sampled_from("ab"))
    def import_a_game(self, letter):
        game = Game.new(size=3, seed=letter)
        while not game.over:
            game, _ = game.move(game.board.directions[0])
        answer = self.client.post("/import", data=game.record.to_json()).json
        self.helped(answer)
        self.note(answer)

    @rule(days=st.sampled_from([0, 0.6, 1.5]))
    def friend_shares_the_daily(self, days):
        self.friends.append(friend := self.app.test_client())
        self.links.append(post(friend, f"/games/{finished(friend, daily=True)['id']}/share")["url"])
        self.pass_days(days)

    @precondition(lambda self: self.sent & self.public.keys())
    @rule()
    def friend_takes_up_a_challenge(self):
        self.friends.append(friend := self.app.test_client())
        post(friend, f"{next(link for link in self.public if link in self.sent)}/challenge")
        table = post(friend, f"/games/{finish(friend)['id']}/result", name=AMONG_FRIENDS)
        assert AMONG_FRIENDS in [result["name"] for result in table["results"]]

    @rule()
    def open_own_download_on_another_device_and_join_it(self):
        """A game never appears twice."""
        before, other = self.client.get("/export", buffered=True), self.app.test_client()
        sums = self.client.get("/games").json["totals"]
        self.heard += before.text
        assert other.post("/import", data=before.data).status_code == 200
        self.note(join(other, self.client))
        assert len(self.client.get("/export", buffered=True).json["games"]) == len(
            before.json["games"]
        )
        assert self.client.get("/games").json["totals"] == sums
        post(self.client, "/unlink")
        assert other.get("/state").status_code == 404

    @rule(daily=either, moves=st.sampled_from([0, 9, 9999]), enters=either, invites=either)
    def join_another_player(self, daily, moves, enters, invites):
        other = self.app.test_client()
        post(other, "/new", daily=daily)
        self.note(state := play(other, moves))
        if enters and state["over"]:
            post(other, f"/games/{state['id']}/submit", name="Other")
        join(other, self.client) if invites else join(self.client, other)
        self.ask("GET", "/state")

    @precondition(lambda self: len(self.told) > 6)
    @rule()
    def forget(self):
        self.teardown()
        for table in tables.metadata.sorted_tables:
            if "player_id" in table.c and table is not tables.names:
                assert not self.database.read(select(table))
        assert all(self.client.get(link).status_code == 404 for link in self.links)
        self.begin({"size": 3})

    def player(self):
        with self.client.session_transaction() as session:
            return session["player"]

    def check_what_no_later_step_could_mend(self):
        """These take too long to be checked after each step."""
        self.moves_replay_to_each_position(Draft(self.database, self.player()))
        self.a_public_ending_never_changes(self.links)
        self.no_name_given_among_friends_is_public()

    @invariant()
    def all_hold(self):
        player = self.player()
        rows = self.database.read(select(tables.games).where(tables.games.c.player_id == player.id))
        saved = [decode(row.data, SavedGame) for row in rows]
        stored = {game.id: game for game in (*saved, player.game)}
        self.an_id_always_means_the_same_game(Draft(self.database, player))
        self.standing_only_falls(stored.values())
        self.nothing_earned_is_lowered(player.profile)
        self.totals_equal_a_recount(player.id, rows, stored)
        self.ranked_games_are_unassisted_and_their_tiles_unknown(player.id, stored)
        self.a_public_ending_never_changes([one for one in self.links if one not in self.public])

    def an_id_always_means_the_same_game(self, draft):
        """It stands where it was last said to, so no move is lost, and no final ending changes."""
        for game_id, state in self.told.items():
            game = draft.find(game_id)
            identity = game.id, game.rules, game.seed, game.parent
            assert self.identities.setdefault(game_id, identity) == identity
            assert (game.position.board.rows, game.score, game.moves) == position(state)

    def moves_replay_to_each_position(self, draft):
        for game in map(draft.find, self.told):
            log = MoveLog(self.database, game)
            assert into_chunks(log.position(0), *log.moves(0, game.moves))[0] == game.position

    def standing_only_falls(self, stored):
        for game in stored:
            now = STANDINGS.index(policy.as_of_now(game).standing)
            assert now >= self.standings.get(game.id, 0)
            self.standings[game.id] = now

    def nothing_earned_is_lowered(self, profile):
        history = self.client.get("/games").json
        highs = Counter({name: history["totals"][name] for name in ("games", "won", "moves")})
        for kind, best in profile.best.items():
            highs[kind, "best"], highs[kind, "tile"] = best.score, best.tile
        for progress in history["improvement"]:
            highs[str(progress["rules"]), "finished"] = progress["games"]
        assert highs >= self.highs
        self.highs = highs

    def totals_equal_a_recount(self, player_id, rows, stored):
        counted, recounted = Counter(), Counter()
        for kind in totals.of_player(self.database, player_id):
            for name in ("games", "won", "own_won", "moves"):
                counted[kind.kind, name] = getattr(kind.totals, name)
            counted[kind.kind, "listed"], counted[kind.kind, "progress"] = kind[1:3]
        for row in rows:
            for name in ("games", "won", "own_won", "moves"):
                recounted[row.kind, name] += getattr(row, name)
            recounted[row.kind, "listed"] += row.played is not None
            recounted[row.kind, "progress"] += row.progress is not None
        assert counted == recounted
        listed = [stored[one] for one in games.listed_ids(self.database, player_id)]
        families = {game.id for game in listed if game.own_moves and not game.parent}
        assert self.highs["games"] == len(families)
        assert self.highs["moves"] == sum(game.own_moves for game in listed)

    def ranked_games_are_unassisted_and_their_tiles_unknown(self, player_id, stored):
        ranked = [game for game in stored.values() if policy.ranked(game)]
        for game in stored.values():
            if policy.daily_open(game.day) and not game.imported:
                assert game.seed not in self.heard
        for game in ranked:
            assert game.id not in self.assisted and not game.parent
            if not game.ended:
                assert game.seed not in self.heard
                others = [one for one in stored.values() if one.seed == game.seed and one != game]
                assert all("second_attempt" in one.marks and not one.ended for one in others)
        still_open = Counter(game.seed for game in ranked if not policy.daily_closed(game.day))
        assert set(still_open.values()) <= {1}
        for entry in entries.of_player(self.database, player_id):
            assert stored[entry.game_id] in ranked and stored[entry.game_id].score == entry.score

    def a_public_ending_never_changes(self, links):
        for link in links:
            frames = self.ask("GET", f"{link}/frames?start=60")
            if frames or link in self.public:
                assert self.public.setdefault(link, frames["frames"]) == frames["frames"]

    def no_name_given_among_friends_is_public(self):
        stranger = self.app.test_client()
        for size in (3, 4):
            for entry in stranger.get(f"/leaderboard?size={size}").json["entries"]:
                assert entry["replay"] not in self.sent
                for page in ("", "/results"):
                    assert AMONG_FRIENDS not in stranger.get(entry["replay"] + page).text


def test_invariants_hold_in_any_order(make_app, database_url, deals, pass_days, set_clock):
    app, began = make_app(rate_limit=False), calendar.now()

    @seed(bool(database_url))  # each database gets other orders
    def player():
        deals.seed(0)  # so that Hypothesis can repeat an example
        set_clock(began)
        return Player(app, pass_days)

    run_state_machine_as_test(
        player, settings=settings(max_examples=10, stateful_step_count=30, phases=[Phase.generate])
    )
