"""No order of requests ranks an assisted game, or reveals a ranked game's coming tiles."""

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
from game.store import games
from tests.playing import ROUND, finished, post, sqlite_only

some = st.integers(0, 5)


class Player(RuleBasedStateMachine):
    def __init__(self, app, pass_days):
        super().__init__()
        self.app, self.pass_days, self.client = app, pass_days, app.test_client()
        self.heard = ""  # every answer so far
        self.ids, self.links, self.seeds = [], [], []
        self.assisted, self.submitted = set(), set()

    def ask(self, method, path, **fields):
        response = self.client.open(path, method=method, json=fields or None)
        assert response.status_code < 500
        self.heard += response.text
        answer = response.json if response.status_code == 200 else {}
        if "board" in answer and answer["id"] not in self.ids:
            self.ids.append(answer["id"])
        return answer

    def pick(self, number):
        return self.ids[-1 - number % len(self.ids)]

    @initialize(daily=st.booleans())
    def begin(self, daily):
        self.ask("POST", "/new", daily=daily)

    @rule(choice=st.sampled_from([{}, {"size": 3}, {"daily": True}, {"daily": True}]))
    def start(self, choice):
        self.ask("POST", "/new", **choice)

    @rule(number=some)
    def start_on_a_known_seed(self, number):
        seed = self.seeds[number % len(self.seeds)] if self.seeds else "chosen"
        self.assisted.add(self.ask("POST", "/new", seed=seed)["id"])

    @rule(rounds=st.sampled_from([1, 64, 64]))
    def move(self, rounds):
        self.ask("POST", "/moves", dirs=ROUND * rounds)

    @rule(path=st.sampled_from(["/undo", "/redo", "/hint"]))
    def take_help(self, path):
        if answer := self.ask("POST", path):
            self.assisted.add(answer["id"])

    @rule(number=st.none() | some)
    def restore(self, number):
        self.ask("POST", "/restore", **({} if number is None else {"id": self.pick(number)}))

    @rule(number=some, page=st.sampled_from(["review", "replay"]))
    def look(self, number, page):
        if seed := self.ask("GET", f"/games/{self.pick(number)}/{page}").get("seed"):
            self.seeds.append(seed)

    @rule(number=some)
    def share(self, number):
        if answer := self.ask("POST", f"/games/{self.pick(number)}/share"):
            self.links.append(answer["url"])

    @rule(midnight=st.booleans())
    def friend_shares_the_daily(self, midnight):
        friend = self.app.test_client()
        self.links.append(post(friend, f"/games/{finished(friend, daily=True)['id']}/share")["url"])
        self.pass_days(midnight)
        self.open_links()

    @rule()
    def open_links(self):
        for link in self.links[-3:]:
            if seed := self.ask("GET", f"{link}/frames").get("seed"):
                self.seeds.append(seed)

    @rule(number=some)
    def submit(self, number):
        game_id = self.pick(number)
        if self.ask("POST", f"/games/{game_id}/submit", name="Me"):
            assert game_id not in self.assisted | self.submitted
            self.submitted.add(game_id)

    @invariant()
    def ranked_games_are_unassisted_and_their_tiles_unknown(self):
        with self.client.session_transaction() as session:
            player = session["player"]
        kept = games.load_all(self.app.extensions["twenty48"].database, player.id)
        stored = {game.id: game for game in [*kept, player.game]}
        for game in stored.values():
            if game.day == calendar.today():
                assert game.seed not in self.heard
            if policy.ranked(game):
                assert game.id not in self.assisted
                twins = [one for one in stored.values() if one.seed == game.seed and one != game]
                assert not any(policy.ranked(twin) for twin in twins)
                if not game.position.over:
                    assert game.seed not in self.heard and not twins


@sqlite_only
def test_ranked_stays_honest(make_app, pass_days):
    app = make_app(rate_limit=False)
    run_state_machine_as_test(
        lambda: Player(app, pass_days),
        settings=settings(max_examples=40, stateful_step_count=30, phases=[Phase.generate]),
    )
