"""The page's queue by itself. The test is its network and its clock, and the server is real."""

import random

import pytest

from harness.server import ROOT
from tests.grids import ABOUT_TO_WIN
from tests.playing import ROUND, played, post, sqlite_only

pytestmark = [sqlite_only, pytest.mark.smoke]

BIG = {"size": 8, "seed": "queue"}

OPEN_QUEUE = """async (first) => {
    const { Queue } = await import("/play/queue/queue.js");
    const { SavedQueue } = await import("/play/queue/saved.js");
    window.rig = { state: first, sent: [], answer: [], timers: [], refusals: [], slides: [] };
    const name = `${performance.now()}`.padStart(30);
    const own = rig;
    const connection = {
        newKey: () => `${Math.random()}`,
        attempt: (call) => new Promise((resolve) => {
            own.sent.push({ ...structuredClone(call), number: own.answer.push(resolve) - 1 });
        }),
    };
    const clock = { setTimeout: (act) => own.timers.push(act) };
    rig.queue = new Queue(connection, clock, new SavedQueue(() => localStorage, "/", name), {
        state: () => own.state,
        pausesAtWin: () => true,
        answered: (state) => { own.state = state; },
        refused: ({ error, state }, count) => {
            own.state = state ?? own.state;
            own.refusals.push([error, count]);
        },
        changed: () => {},
    });
    rig.queue.takeOverSaved();
}"""


class Rig:
    def __init__(self, page, client):
        self.page, self.client = page, client
        self.in_flight = []

    def open(self):
        """A new page, which the old one's answers never reach."""
        self.in_flight = []
        self.run(OPEN_QUEUE, self.client.get("/state").json)

    def run(self, script, value=None):
        self.in_flight += self.page.evaluate(
            f"""async (value) => {{
                await ({script})(value);
                await new Promise((resume) => setTimeout(resume));
                return rig.sent.splice(0);
            }}""",
            value,
        )

    def add(self, *intents):
        self.run("(intents) => intents.forEach((one) => rig.queue.add(one))", intents)

    def arrive(self, request):
        if "key" not in request:
            return self.client.get(request["path"]).json
        body = {name: value for name, value in request["body"].items() if value is not None}
        headers = {"Idempotency-Key": request["key"]}
        return self.client.post(request["path"], json=body, headers=headers).json

    def end(self, request, outcome):
        self.in_flight.remove(request)
        self.run("([number, outcome]) => rig.answer[number](outcome)", [request["number"], outcome])

    def pass_time(self):
        self.run("() => rig.timers.splice(0).forEach((act) => act())")

    def drain(self):
        while self.in_flight or self.read("timers.length"):
            self.pass_time()
            for request in self.in_flight[:]:
                self.end(request, {"answer": self.arrive(request)})
        assert self.read("queue.empty")

    def read(self, name):
        return self.page.evaluate(f"rig.{name}")

    def holds(self, game):
        stored = self.client.get("/state").json
        assert (stored["board"], stored["moves"]) == (game.board.rows, game.moves)
        assert self.read("state.board") == game.board.rows


@pytest.fixture
def rig(browser, make_app):
    def serve(route):
        path = route.request.url.removeprefix("http://127.0.0.1/")
        route.fulfill(path=ROOT / "static/js" / path) if path else route.fulfill(body="")

    with browser.new_context() as context:
        context.route("**/*", serve)
        page = context.new_page()
        page.goto("http://127.0.0.1/")
        rig = Rig(page, make_app(rate_limit=False).test_client())
        post(rig.client, "/new", **BIG)
        rig.open()
        yield rig


def test_each_key_is_sent_at_once_up_to_four_requests(rig):
    rig.add(*ROUND * 2)
    assert [request["body"]["dirs"] for request in rig.in_flight] == [
        ROUND[:n] for n in range(1, 5)
    ]
    first = rig.in_flight[0]
    rig.end(first, {"answer": rig.arrive(first)})
    assert rig.in_flight[-1]["body"]["dirs"] == ROUND * 2
    assert rig.read("queue.nextSlide") == rig.read("state.next")[ROUND[1]]


@pytest.mark.parametrize("seed", range(3))
def test_reordered_lost_and_repeated_requests_play_each_key_once_in_order(rig, seed):
    chance, keys, strays, answers = random.Random(seed), [], [], {}
    events = ["key", "arrive", "answer", "lose", "stray", "time", "reload"]
    seen = set()
    for event in chance.choices(events, [12, 8, 8, 3, 3, 3, 1], k=200):
        request = chance.choice(rig.in_flight) if rig.in_flight else None
        if event == "key":
            keys.append(chance.choice(ROUND))
            rig.add(keys[-1])
        elif event == "arrive" and request:
            answers[request["number"]] = rig.arrive(request)
        elif event == "answer" and request and request["number"] in answers:
            rig.end(request, {"answer": answers[request["number"]]})
        elif event == "lose" and request:
            strays.append(request)  # it may yet turn up, any number of times
            rig.end(request, {})
        elif event == "stray" and strays:
            rig.arrive(chance.choice(strays))
        elif event == "time":
            rig.pass_time()
        elif event == "reload":
            assert not rig.read("refusals")
            strays, answers = strays + rig.in_flight, {}
            rig.open()
        else:
            continue
        seen.add(event)
    rig.drain()
    rig.holds(played(keys, **BIG))
    assert not rig.read("refusals") and seen == set(events)


def test_undo_waits_its_turn_between_runs_of_moves(rig):
    rig.add("left", "down", {"path": "undo"}, "right", "up")
    assert {request["path"] for request in rig.in_flight} == {"moves"}
    rig.drain()
    rig.holds(played(["left", "right", "up"], **BIG))


def test_no_key_is_played_after_one_that_was_dropped(rig):
    rig.add("left")
    rig.drain()
    rig.add("down", "right", {"path": "undo"}, "up")
    while rig.in_flight:
        rig.end(rig.in_flight[0], {"answer": {"error": "internal"}})
        rig.pass_time()
    assert rig.read("refusals") == [["internal", 3]]
    rig.holds(played(["left"], **BIG))


def test_one_fault_in_the_server_costs_no_key(rig):
    rig.add("left")
    rig.end(rig.in_flight[0], {"answer": {"error": "internal"}})
    rig.add(*ROUND)
    rig.drain()
    rig.holds(played(["left", *ROUND], **BIG))


def test_saved_moves_and_start_are_dropped_and_counted_if_the_game_has_moved_on(rig):
    rig.add(*ROUND * 3, {"path": "new"}, "left")
    post(rig.client, "/moves", dirs=["up", "left"])
    rig.open()
    rig.drain()
    assert rig.read("refusals") == [["stale", 13]]
    rig.holds(played(["up", "left"], **BIG))


def test_page_whose_queue_was_taken_over_sends_no_more_of_it(rig):
    rig.add("left", {"path": "new", "body": BIG}, "down")
    request = rig.in_flight[0]
    rig.page.evaluate("window.first = rig")
    rig.open()
    rig.drain()
    rig.page.evaluate("window.rig = first")
    rig.in_flight = [request]
    rig.end(request, {"answer": rig.arrive(request)})
    assert [request["path"] for request in rig.in_flight] == ["state"]
    rig.drain()
    rig.holds(played(["down"], **BIG))


def test_keys_sent_after_the_winning_one_are_not_played(rig):
    post(rig.client, "/new", board=ABOUT_TO_WIN)
    rig.open()
    rig.add("left", *ROUND * 30)
    for request in rig.in_flight:
        rig.arrive(request)
    rig.drain()
    assert rig.client.get("/state").json["moves"] == 1
