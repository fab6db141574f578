"""Every lesson file is held to the engine and the coach. A new one needs no test of its own."""

import json
import random
import re

import pytest
from msgspec.structs import replace

from game import Board, Spawn
from game.coach import teaching
from game.coach.habits import Habit, risk, steps_from_corner
from game.play.learning.lesson_checks import CostKind
from game.play.learning.lesson_steps import LessonStep, Outcome, attempt
from game.play.learning.lessons import course
from harness.server import ROOT
from tests.grids import grid
from tests.languages import TAGS
from tests.lessons import follow, solution

STEPS = {f"{lesson}_{step.name}": step for lesson, steps in course().items() for step in steps}
DRILLS = [name for name, step in STEPS.items() if not step.goal]
FREE = [name for name, step in STEPS.items() if step.goal]
CORNERS = (0, 3, 12, 15)


def every_try(step, before=()):
    """Each move that can be made in a step: the board that it is made on, and how that goes."""
    board = attempt(step, before).scene.game.board
    for way in board.directions:
        tried = attempt(step, [*before, way])
        yield board, way, tried
        if tried.outcome is Outcome.PLAYING:
            yield from every_try(step, (*before, way))


def random_tries(step, count):
    """The same, for some random ways through free play. Each goes on after a lapse."""
    chance = random.Random(0)
    for _ in range(count):
        moves, board = [], Board.from_rows(step.board)
        while True:
            way = chance.choice(board.directions)
            tried = attempt(step, [*moves, way])
            yield board, way, tried
            if tried.outcome is Outcome.PLAYING:
                moves, board = [*moves, way], tried.scene.game.board
            elif not (tried.failure and tried.failure.better):
                break


def touch(one, other):
    return abs(one // 4 - other // 4) + abs(one % 4 - other % 4) == 1


def side_by_side(board, value, other=None):
    ones, others = (
        [cell for cell, held in enumerate(board.cells) if held == wanted]
        for wanted in (value, other or value)
    )
    return any(touch(one, another) for one in ones for another in others)


def joins(slide, value):
    return 2 * value in dict(slide.merges).values()


def check_cost(step, board, way, tried):
    """What the cost's sentence says, worked out again without the lesson's checks."""
    (kind, marked, tile, other), _, better = tried.failure
    slide, game = board.slide(way), tried.scene.game
    after = slide.board
    deadly = [new.value for new in after.new_tiles() if new.board.stuck]
    match kind:
        case CostKind.LEFT_CORNER:
            assert any(board.cells[at] == board.top_tile and at not in marked for at in CORNERS)
            assert (
                marked
                == [at for at in range(16) if after.cells[at] == tile == after.top_tile]
                != []
            )
        case CostKind.NO_CORNER:
            assert steps_from_corner(after) > 0 and tile == after.top_tile
            if better:
                assert steps_from_corner(board.slide(better).board) == 0
            else:
                assert game.moves == step.moves
        case CostKind.OUT_OF_ORDER:
            assert [after.cells[cell] for cell in marked] == [tile, other]
            assert not touch(*marked)
        case CostKind.NOT_JOINED:
            assert not joins(slide, tile) and joins(board.slide(better), tile)
        case CostKind.APART:
            assert not side_by_side(after, tile) and side_by_side(board.slide(better).board, tile)
        case CostKind.GAMBLE | CostKind.FATAL:
            assert [after.cells.index(0)] == marked and after.cells.count(0) == 1
            assert deadly == ([tile] if kind is CostKind.GAMBLE else [2, 4])
            assert risk(board.slide(better).board, Spawn.EVEN) < risk(after, Spawn.EVEN)
        case CostKind.STUCK:
            assert game.over
        case _:
            assert kind is CostKind.OUT_OF_MOVES
            assert game.moves == step.moves and game.board.top_tile < tile == step.goal


def keeps(habit, board, slide):
    after = slide.board
    large = sorted({value for value in after.cells if value >= 32})
    return {
        Habit.CORNER: steps_from_corner(after) == 0,
        Habit.ORDER: all(map(side_by_side, [after] * len(large), large, large[1:])),
        Habit.PAIRS: bool(slide.merges)
        or any(
            side_by_side(after, value) > side_by_side(board, value)
            for value in board.cells
            if value
        ),
        Habit.DANGER: risk(after, Spawn.EVEN) == 0,
    }[habit]


@pytest.mark.parametrize("lesson", course())
def test_lesson_is_short_and_ends_in_free_play(lesson):
    *drills, last = course()[lesson]
    assert 3 <= len(drills) <= 5 and not any(step.goal for step in drills)
    assert last.goal > last.blanks["top"]


def test_each_habit_has_a_lesson_that_asks_for_it():
    assert list(course())[1:5] == list(Habit)
    assert all(any(habit in step.habits for step in course()[habit]) for habit in Habit)


@pytest.mark.parametrize("name", STEPS)
def test_step_can_be_solved(name):
    assert attempt(STEPS[name], solution(STEPS[name])).outcome is Outcome.SOLVED


@pytest.mark.parametrize("name", DRILLS)
def test_accepted_moves_are_sound_and_the_coachs_hint_is_among_them(name):
    step = STEPS[name]
    for board, way, tried in every_try(step):
        if tried.failure:
            assert way != teaching.suggest(board, Spawn.EVEN).direction, (board.rows, way)
        else:
            assert teaching.judge(board, Spawn.EVEN, way).right, (board.rows, way)
            assert all(keeps(habit, board, board.slide(way)) for habit in step.habits)


@pytest.mark.parametrize("name", DRILLS)
def test_rejected_moves_cost_what_is_said(name):
    step = STEPS[name]
    rejected = [one for one in every_try(step) if one[2].failure]
    assert bool(rejected) == bool(step.habits)
    for board, way, tried in rejected:
        check_cost(step, board, way, tried)
        assert tried.failure.retry.game.board == board
        # The seed is chosen so that the player sees a gamble lost.
        assert tried.scene.game.over or tried.failure.cost.kind is not CostKind.GAMBLE


@pytest.mark.parametrize("name", FREE)
def test_free_play_can_be_failed_and_says_truly_why(name):
    failed = [one for one in random_tries(STEPS[name], 12) if one[2].failure]
    assert failed
    for one in failed:
        check_cost(STEPS[name], *one)


def test_goal_made_outside_the_corner_is_taken_back():
    moves = ["right", "right", "right", "down", "left", "down", "right", "down", "left", "right"]
    tried = attempt(STEPS["corner_play"], moves)
    assert tried.scene.game.board.top_tile == 128
    assert (tried.outcome, tried.failure.cost.kind) == (Outcome.FAILED, CostKind.LEFT_CORNER)
    assert tried.failure.retry.game.moves == len(moves) - 1


@pytest.mark.parametrize(
    ("habit", "rows", "way", "cost"),
    [
        (Habit.CORNER, "0 0 0 0 / 0 0 0 0 / 0 0 0 0 / 64 64 2 0", "right", CostKind.LEFT_CORNER),
        (Habit.ORDER, "0 0 0 0 / 0 0 0 0 / 2 4 0 0 / 64 64 32 4", "left", None),
        (Habit.ORDER, "0 0 0 0 / 0 0 0 0 / 2 32 4 0 / 64 64 2 4", "left", CostKind.OUT_OF_ORDER),
        (Habit.DANGER, "8 16 8 16 / 16 32 16 8 / 4 8 2 32 / 64 64 2 4", "left", CostKind.GAMBLE),
    ],
)
def test_habits_are_checked_before_the_goal(habit, rows, way, cost):
    step = LessonStep("play", grid(rows), [habit], goal=128, moves=9)
    tried = attempt(step, [way])
    assert tried.scene.game.board.top_tile == 128
    assert tried.outcome is (Outcome.FAILED if cost else Outcome.SOLVED)
    assert (tried.failure and tried.failure.cost.kind) == cost


def test_goal_that_no_move_could_put_in_a_corner_counts_once_it_gets_there():
    rows = grid("0 0 0 0 / 0 64 64 0 / 0 0 0 0 / 0 0 0 0")
    step = LessonStep("play", rows, [Habit.CORNER], goal=128, moves=9, seed="a")
    assert attempt(step, ["left"]).outcome is Outcome.PLAYING
    assert attempt(step, ["left", "down"]).outcome is Outcome.SOLVED
    last_move = attempt(replace(step, moves=1), ["left"])
    assert last_move.failure.cost == (CostKind.NO_CORNER, [4], 128, 0)


@pytest.mark.parametrize("name", FREE)
@pytest.mark.parametrize("with_the_rest", [False, True])
def test_free_play_is_won_by_following_the_habit(name, with_the_rest):
    step, lesson = STEPS[name], name.partition("_")[0]
    # Danger only rules moves out, so like the basics it is followed by joining what one can.
    own = Habit(lesson) if lesson in (Habit.CORNER, Habit.ORDER) else Habit.PAIRS
    habits = list(Habit) if with_the_rest else [own]
    outcomes = [attempt(step, follow(step, habits, seed)).outcome for seed in range(10)]
    assert outcomes.count(Outcome.SOLVED) >= 8


@pytest.mark.parametrize("language", TAGS)
def test_words_take_their_numbers_and_directions_from_the_board(language):
    words = json.loads((ROOT / f"static/locales/{language}.json").read_bytes())
    directions = "|".join(words[f"play.{way}"] for way in ("left", "right", "up", "down"))

    def blanks_in(entry):
        # 2, 4 and 2048 belong to the rules. Any other number would be a claim about one board.
        assert set(re.findall(r"\d+", words[entry])) <= {"2", "4", "2048"}, entry
        assert not re.search(directions, words[entry]), entry
        return set(re.findall(r"{{(\w+)}}", words[entry]))

    for name, step in STEPS.items():
        known = {*step.blanks, *("way", "other_way")[: len(step.ways)]}
        assert all(blanks_in(f"lesson.{name}{part}") <= known for part in ("", "_tip", "_done"))
        assert all(Board.from_rows(step.board).cells[cell] for cell in step.marked)
    for kind in CostKind:
        assert not blanks_in(f"lesson.{kind}")
        assert blanks_in(f"lesson.{kind}_why") <= {"dir", "tile", "other"}
    for lesson in course().keys() - set(Habit):
        assert not blanks_in(f"lesson.{lesson}") | blanks_in(f"lesson.{lesson}_about")


@pytest.mark.parametrize("name", DRILLS)
def test_solving_a_step_does_to_its_marked_tiles_what_its_words_say(name):
    step = STEPS[name]
    words = json.loads((ROOT / "static/locales/en.json").read_bytes())
    said = " ".join(words[f"lesson.{name}{part}"] for part in ("", "_tip", "_done"))
    tile, other = step.blanks.get("tile"), step.blanks.get("other")
    for board, way, tried in every_try(step):
        if tried.outcome is not Outcome.SOLVED:
            continue
        after = board.slide(way).board
        joined = any(joins(move, tile) for move in tried.played) if tile else False
        if "{{tile}}s" in said:
            assert sum(Board.from_rows(step.board).cells[at] == tile for at in step.marked) >= 2
            assert joined or side_by_side(after, tile)
        if re.search(r"[Jj]oin the {{tile}}s|{{double}}", said):
            assert joined
        if "{{other}}" in said:
            assert side_by_side(after, 2 * tile if joined else tile, other)


def beside_the_gap(board):
    gap = board.cells.index(0)
    return {value for cell, value in enumerate(board.cells) if touch(cell, gap)}


def has_pair(board):
    return any(side_by_side(board, value) for value in board.cells if value)


#: What some steps say beyond their habits and blanks, of the board before and after a right move.
CLAIMS = {
    "basics_between": lambda board, _: board.rows[3][:3] == [4, 2, 4],
    "corner_keep": lambda board, after: board.cells[12] == after.cells[12] == board.top_tile,
    "corner_toward": lambda board, _: sum(joins(one, 8) for one in board.options().values()) == 2,
    "corner_row": lambda board, after: (
        board.directions == ["right", "up"]
        and all(board.rows[3])
        and board.rows[3] == after.rows[3]
    ),
    "order_chain": lambda board, after: after.top_tile == 2 * STEPS["order_chain"].blanks["top"],
    "order_turn": lambda board, _: all(board.rows[3]),
    "pairs_large": lambda board, _: any(joins(one, 4) for one in board.options().values()),
    "danger_gap": lambda _, after: beside_the_gap(after) == {2, 4},
    "danger_luck": lambda _, after: beside_the_gap(after) >= {2, 4},
    "danger_spare": lambda _, after: has_pair(after),
    "danger_leave": lambda board, after: steps_from_corner(board) == 0 < steps_from_corner(after),
}


@pytest.mark.parametrize("name", CLAIMS)
def test_further_claims_of_a_steps_words_hold(name):
    solved = [one for one in every_try(STEPS[name]) if one[2].outcome is Outcome.SOLVED]
    assert all(CLAIMS[name](board, board.slide(way).board) for board, way, _ in solved)
