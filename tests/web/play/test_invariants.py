"""The invariants of docs/architecture.md, through any order of all that a player can do.

It knows the server by its answers and the size of its tables alone.
"""

from dataclasses import dataclass, field

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)
from sqlalchemy import func, select

from game import Game
from game.store.tables import metadata
from tests.playing import ROUND, finish, finished, join, post, review

some = st.integers(0, 7)
#: What one line may add to the games, their chunks and their reviews.
ROWS_A_LINE, BYTES_A_LINE = 8, 5000
AMONG_FRIENDS = "Only friends"
NAMES = {"share": AMONG_FRIENDS, "submit": "For everyone"}


@dataclass
class Told:
    """What the server has acknowledged of one game."""

    imported: bool = False
    played: bool = False
    facts: set = field(default_factory=set)
    endings: set = field(default_factory=set)  # positions
    lines: set = field(default_factory=set)  # at most one for each ending, and each new move


def position(state):
    return str(state["board"]), state["score"], state["moves"]


class Player(RuleBasedStateMachine):
    def __init__(self, app):
        super().__init__()
        self.app, self.client = app, app.test_client()
        self.database = app.extensions["twenty48"].database

    @initialize(size=st.sampled_from([3, 4]))
    def begin(self, size):
        self.games = {}  # by every id that was ever answered
        self.public = {}  # the frames of each link
        self.sent = set()  # the links that were made for friends
        self.empty = self.stored()
        self.start(size)
        self.move("left", 64)

    def teardown(self):
        self.client.post("/forget")

    def ask(self, path, **fields):
        response = self.client.post(path, json=fields)
        assert response.status_code in (200, 409), response.json
        return response.json if response.status_code == 200 else None

    def note(self, state, game=None):
        """Take in a state of the game in play, which is known or else new."""
        self.game = game or self.games.get(state["id"]) or Told()
        self.state = state
        for known_as in filter(None, (state["id"], state["continues"])):
            assert self.games.setdefault(known_as, self.game) is self.game
        self.game.played |= state["moves"] > 0
        if state["over"]:
            self.game.endings.add(position(state))

    def pick(self, number):
        ids = [one for one, game in self.games.items() if game.played]
        return ids[-1 - number % len(ids)]

    def stored(self):
        tables = [table for table in metadata.sorted_tables if "data" in table.c]
        tables = [table for table in tables if table.name not in ("puzzles", "players")]
        with self.database.connect() as connection:
            sizes = [
                connection.execute(select(func.count(), func.sum(func.length(table.c.data)))).one()
                for table in tables
            ]
        return sum(rows for rows, _ in sizes), sum(size or 0 for _, size in sizes)

    @rule(size=st.sampled_from([3, 4]))
    def start(self, size):
        self.note(self.ask("/new", size=size))

    @rule(first=st.sampled_from(ROUND), rounds=st.sampled_from([0, 64, 64]))
    def move(self, first, rounds):
        best = self.state["best"]
        self.note(self.ask("/moves", dirs=[first, *ROUND * rounds][:256]), self.game)
        self.game.lines.add(position(self.state))
        if self.game.facts & {"help", "share"}:
            assert self.state["best"] == best

    @rule(times=st.sampled_from([1, 1, 3]))
    def undo(self, times):
        for _ in range(times):
            if state := self.ask("/undo"):
                self.note(state, self.game)
                self.game.facts.add("undo")

    @precondition(lambda self: self.state["can_redo"])
    @rule()
    def redo(self):
        while self.state["can_redo"]:
            self.note(self.ask("/redo"), self.game)

    @rule()
    def hint(self):
        if state := self.ask("/hint"):
            self.note(state, self.game)
            self.game.facts.add("help")

    @rule(number=some)
    def review(self, number):
        chosen = self.pick(number)
        if self.client.get(f"/games/{chosen}").json["reviewable"]:
            review(self.client, chosen)
            self.games[chosen].facts.add("help")

    @rule(number=some, action=st.sampled_from(["share", "submit"]))
    def publish(self, number, action):
        chosen = self.pick(number)
        if answer := self.ask(f"/games/{chosen}/{action}", name=NAMES[action]):
            self.games[chosen].facts.add("share")
            link = answer.get("url") or answer["replay"]
            if action == "share":
                self.sent.add(link)
            self.public.setdefault(link, self.client.get(f"{link}/frames?start=60").json)

    @rule(number=some)
    def restore(self, number):
        self.go_back_to(self.pick(number))

    def go_back_to(self, chosen):
        """No acknowledged move is lost: the line that was in play can be had back as it was."""
        before = self.state
        self.note(self.ask("/restore", id=chosen), self.games[chosen])
        if before["moves"]:
            path = f"/games/{before['id']}/replay?start=9999"
            (last,) = self.client.get(path).json["frames"]
            assert (str(last["board"]), last["score"], last["move"]) == position(before)

    @rule(number=some)
    def restore_and_undo_again_and_again(self, number):
        chosen, sizes = self.pick(number), []
        if self.client.get(f"/games/{chosen}").json["shared"]:
            for _ in range(3):
                self.go_back_to(chosen)
                self.undo(1)
                sizes.append(self.stored()[0])
            assert sizes[1] == sizes[2]

    @rule(seed=st.sampled_from("ab"))
    def import_a_game(self, seed):
        game = Game.new(size=3, seed=seed)
        while not game.over:
            game, _ = game.move(game.board.directions[0])
        answer = self.client.post("/import", data=game.record.to_json()).json
        told = self.games.setdefault(answer["id"], Told(imported=True, played=True))
        told.endings.add((str(game.board.rows), game.score, game.moves))

    @precondition(lambda self: self.sent)
    @rule()
    def friend_takes_up_a_challenge(self):
        friend, link = self.app.test_client(), next(one for one in self.public if one in self.sent)
        post(friend, f"{link}/challenge")
        table = post(friend, f"/games/{finish(friend)['id']}/result", name=AMONG_FRIENDS)
        assert AMONG_FRIENDS in [result["name"] for result in table["results"]]
        self.no_name_given_among_friends_is_public()
        post(friend, "/forget")

    @rule()
    def open_own_file_on_another_device_and_join_it(self):
        """A game never appears twice."""
        before, other = self.client.get("/export"), self.app.test_client()
        if other.post("/import", data=before.data).status_code == 200:
            self.note(join(other, self.client), self.game)
            assert len(self.client.get("/export").json["games"]) == len(before.json["games"])
            post(self.client, "/unlink")
            assert other.get("/state").status_code == 404

    @rule(invites=st.booleans())
    def join_another_player(self, invites):
        other = self.app.test_client()
        theirs = finished(other, size=3)
        self.games[theirs["id"]] = Told(played=True, endings={position(theirs)})
        state = join(other, self.client) if invites else join(self.client, other)
        self.note(state)

    @precondition(lambda self: len(self.games) > 6)
    @rule()
    def forget(self):
        post(self.client, "/forget")
        assert self.stored() == self.empty
        assert all(self.client.get(link).status_code == 404 for link in self.public)
        self.begin(3)

    @invariant()
    def every_id_resolves(self):
        for known_as, game in self.games.items():
            if game.played:
                assert self.client.get(f"/games/{known_as}").status_code == 200

    @invariant()
    def totals_count_each_game_once(self):
        own = {id(game) for game in self.games.values() if game.played and not game.imported}
        assert self.client.get("/games").json["totals"]["games"] == len(own)

    @invariant()
    def help_an_undo_and_a_share_are_never_forgotten(self):
        state, facts = self.client.get("/state").json, self.game.facts
        if not state["over"]:
            assert state["hinted"] == ("help" in facts)
            assert state["ranked"] == (not facts and not self.game.imported)
            assert state["counts_for_best"] == (facts <= {"undo"} and not self.game.imported)

    @invariant()
    def a_shared_ending_never_changes(self):
        for link, frames in self.public.items():
            assert self.client.get(f"{link}/frames?start=60").json == frames

    @invariant()
    def no_name_given_among_friends_is_public(self):
        stranger = self.app.test_client()
        for size in (3, 4):
            for entry in stranger.get(f"/leaderboard?size={size}").json["entries"]:
                assert entry["replay"] not in self.sent
                for page in ("", "/results"):
                    assert AMONG_FRIENDS not in stranger.get(entry["replay"] + page).text

    @invariant()
    def what_is_stored_is_bounded_by_the_lines_that_were_played(self):
        games = {id(game): game for game in self.games.values()}.values()
        lines = sum(2 * len(game.endings) + len(game.lines) + 1 for game in games)
        rows, size = self.stored()
        assert rows - self.empty[0] <= ROWS_A_LINE * lines
        assert size - self.empty[1] <= BYTES_A_LINE * lines


def test_invariants_hold_in_any_order(make_app, deals):
    app = make_app(rate_limit=False)

    def player():
        deals.seed(0)  # so that Hypothesis can repeat an example
        return Player(app)

    run_state_machine_as_test(
        player, settings=settings(max_examples=25, stateful_step_count=30, phases=[Phase.generate])
    )
