"""No order of requests ranks an assisted game, or reveals a ranked game's coming tiles."""

from collections import Counter
from datetime import timedelta

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from game.play import calendar, policy
from game.play.draft import Draft
from game.store.documents.game import Fact
from game.store.leaderboard import entries
from tests.playing import ROUND, finished, join, play, post, sqlite_only

some = st.integers(0, 5)
either = st.booleans()


class Player(RuleBasedStateMachine):
    def __init__(self, app, pass_days):
        super().__init__()
        self.app, self.pass_days, self.client = app, pass_days, app.test_client()
        self.heard = ""  # every answer so far
        self.ids, self.links, self.seeds = [], [], []
        self.assisted = set()
        self.fair_endings = set()  # the boards and scores on which unassisted games have ended

    def ask(self, method, path, **fields):
        response = self.client.open(path, method=method, json=fields or None)
        assert response.status_code < 500
        self.heard += response.text
        answer = response.json if response.status_code == 200 else {}
        if "board" in answer:
            self.note(answer)
        return answer

    def note(self, state):
        if state["id"] not in self.ids:
            self.ids.append(state["id"])
        if state["over"] and state["id"] not in self.assisted:
            self.fair_endings.add((str(state["board"]), state["score"]))

    def pick(self, number):
        return self.ids[-1 - number % len(self.ids)]

    @initialize(daily=either)
    def begin(self, daily):
        self.ask("POST", "/new", daily=daily)

    @rule(choice=st.sampled_from([{}, {"size": 3}, {"daily": True}, {"daily": True}]))
    def start(self, choice):
        self.ask("POST", "/new", **choice)

    @rule(days=st.integers(-2, 2))
    def start_another_days_board(self, days):
        self.ask("POST", "/new", daily=True, day=str(calendar.today() + timedelta(days)))

    @rule(number=some)
    def start_on_a_known_seed(self, number):
        seed = self.seeds[number % len(self.seeds)] if self.seeds else "chosen"
        self.assisted.add(self.ask("POST", "/new", seed=seed)["id"])

    @rule()
    def take_up_a_challenge(self):
        if self.links and (answer := self.ask("POST", f"{self.links[-1]}/challenge")):
            self.assisted.add(answer["id"])

    @rule(rounds=st.sampled_from([1, 64, 64]), first=st.sampled_from(ROUND))
    def move(self, rounds, first):
        self.ask("POST", "/moves", dirs=[first, *ROUND * rounds][:256])

    @rule(path=st.sampled_from(["/undo", "/undo", "/redo", "/hint"]))
    def take_help(self, path):
        if (answer := self.ask("POST", path)) and path != "/redo":
            self.assisted.add(answer["id"])

    @rule(number=st.none() | some)
    def restore(self, number):
        self.ask("POST", "/restore", **({} if number is None else {"id": self.pick(number)}))

    @rule(number=some, page=st.sampled_from(["review", "replay"]))
    def look(self, number, page):
        if seed := self.ask("GET", f"/games/{self.pick(number)}/{page}").get("seed"):
            self.seeds.append(seed)

    @rule()
    def export(self):
        found = self.ask("GET", "/export")["games"]
        self.seeds += [game["record"]["start"]["seed"] for game in found if game["record"]]

    @rule(number=some)
    def share(self, number):
        if answer := self.ask("POST", f"/games/{self.pick(number)}/share"):
            self.links.append(answer["url"])

    @rule(days=st.sampled_from([0, 0.6, 1.5]))
    def friend_shares_the_daily(self, days):
        friend = self.app.test_client()
        self.links.append(post(friend, f"/games/{finished(friend, daily=True)['id']}/share")["url"])
        self.pass_days(days)
        self.open_links()

    @rule()
    def open_links(self):
        for link in self.links[-3:]:
            if seed := self.ask("GET", f"{link}/frames").get("seed"):
                self.seeds.append(seed)

    @rule(daily=either, moves=st.sampled_from([0, 9, 9999]), enters=either, invites=either)
    def join_another_player(self, daily, moves, enters, invites):
        other = self.app.test_client()
        post(other, "/new", daily=daily)
        self.note(state := play(other, moves))
        if enters and state["over"]:
            post(other, f"/games/{state['id']}/submit", name="Other")
        owner, joiner = (self.client, other) if invites else (other, self.client)
        join(joiner, owner)

    @rule(number=some)
    def submit(self, number):
        if entry := self.ask("POST", f"/games/{self.pick(number)}/submit", name="Me"):
            assert entry["score"] in {score for _, score in self.fair_endings}
            assert not self.ask("POST", f"/games/{self.pick(number)}/submit", name="Me")

    @invariant()
    def ranked_games_are_unassisted_and_their_tiles_unknown(self):
        with self.client.session_transaction() as session:
            player = session["player"]
        database = self.app.extensions["twenty48"].database
        stored = {game.line.key: game for game in Draft(database, player).all_lines()}
        for game in stored.values():
            if policy.daily_open(game.day):
                assert game.seed not in self.heard
            if policy.ranked(game) and game.position.over:
                assert (str(game.position.board.rows), game.line.score) in self.fair_endings
            elif policy.ranked(game):
                assert game.line.id not in self.assisted and game.seed not in self.heard
                twins = [one for one in stored.values() if one.seed == game.seed and one != game]
                assert all(twin.has(Fact.SECOND_ATTEMPT) and not twin.ending for twin in twins)
        ranked = [game for game in stored.values() if policy.ranked(game)]
        still_open = Counter(game.seed for game in ranked if not policy.daily_closed(game.day))
        assert set(still_open.values()) <= {1}
        assert all(
            policy.ranked(stored[one.ending]) for one in entries.of_player(database, player.id)
        )


@sqlite_only
def test_ranked_stays_honest(make_app, pass_days):
    app = make_app(rate_limit=False)
    run_state_machine_as_test(
        lambda: Player(app, pass_days),
        settings=settings(max_examples=40, stateful_step_count=30, phases=[Phase.generate]),
    )
