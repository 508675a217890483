"""The public API: what it holds, that all of it is documented, and how it takes wrong arguments.

public-api.txt has the names that a released manual or notebook shows, with their arguments.
"""

import dataclasses
import inspect
import pickle
from contextlib import suppress
from enum import Enum
from pathlib import Path

import numpy as np
import pytest
import traitlets

import spider_widget as spider
from spider_widget import Game, Move, NotationError, Position, SpiderError, gym, players, search
from spider_widget.advice.drills.drill import Drill
from spider_widget.advice.odds.outcomes import CardOutcome
from spider_widget.advice.planning.steps import PlanStep
from spider_widget.advice.review.decision import Decision
from spider_widget.draw.svg import Svg
from spider_widget.engine.effects import Effect
from spider_widget.engine.history import HistoryNode
from spider_widget.engine.plans import Plan
from spider_widget.search.course.marking import Feedback
from spider_widget.search.steps.graph import Overestimate
from spider_widget.search.steps.log import Event
from spider_widget.storage.figures import SuitStatistics
from spider_widget.storage.saved import SavedGame

PINNED = Path(__file__).parent / "data" / "public-api.txt"
MODULES = {"spider": spider, "search": search, "players": players, "gym": gym}
# Classes that are never named, but whose objects public functions return.
RETURNED = (
    *(HistoryNode, Decision, Svg, SuitStatistics, Event, Feedback, Overestimate, Effect, Plan),
    *(CardOutcome, Drill, PlanStep, SavedGame),
)
MADE_BY_USERS = "Card", "Game", "Move", "Widget", "Explorer", "Problem", "Tips", "SpiderEnv"
HOST_HOOKS = {"comm", "model_id", "get_state", "send_state", "set_state"}


def members(cls):
    """The members that the package gives a class, rather than a library's base class."""
    found = {}
    for base in reversed(cls.__mro__):
        if base.__module__.startswith("spider_widget"):
            found |= dict.fromkeys(inspect.get_annotations(base)) | dict(vars(base))
    return {name: found[name] for name in found if name[0] != "_" and name not in HOST_HOOKS}


def surface():
    names = {f"returned.{cls.__name__}": cls for cls in RETURNED}
    for prefix, module in MODULES.items():
        names |= {f"{prefix}.{name}": getattr(module, name) for name in module.__all__}
    for name, value in list(names.items()):
        if isinstance(value, type):
            names |= {f"{name}.{key}": member for key, member in members(value).items()}
    return names


def arguments(name, value):
    """A call's argument names, with a = for each that may be left out."""
    value = getattr(value, "__func__", value)
    is_made_by_users = name.endswith(MADE_BY_USERS)
    if not (inspect.isfunction(value) or is_made_by_users):
        return ""
    signature = inspect.signature(value)
    bare = [
        p.replace(annotation=p.empty, default=p.empty if p.default is p.empty else None)
        for p in signature.parameters.values()
        if p.name not in ("self", "cls")
    ]
    return str(inspect.Signature(bare)).replace("=None", "=")


def test_what_a_released_manual_shows_is_still_there():
    lines = {name + arguments(name, value) for name, value in surface().items()}
    assert set(PINNED.read_text(encoding="utf-8").splitlines()) - lines == set()


def test_every_public_name_says_what_it_is():
    def text(value):
        if isinstance(value, traitlets.TraitType):
            return value.help
        # A dataclass without a docstring is given its signature for one.
        is_generated = dataclasses.is_dataclass(value) and value.__doc__.split("(")[0].isalnum()
        return "" if is_generated else value.__doc__

    def is_field(value):
        """Fields and an enumeration's values are described by their class."""
        return isinstance(value, Enum | int | None) or inspect.ismemberdescriptor(value)

    assert [name for name, value in surface().items() if not (is_field(value) or text(value))] == []


SMALL = search.puzzles["first-steps"]
PROBLEM = search.Problem(SMALL)
RESULT = search.bfs(PROBLEM)
WRONG = [
    *(None, "x", "", b"\xff", -1, 0, 1.5, float("nan"), True, [None], {"a": 1}, object()),
    *(np.array([1, 2]), np.array(1.5), Game(position=SMALL), SMALL, SMALL.masked()),
]
SEARCHES = "bfs", "dfs", "iterative_deepening", "greedy", "astar", "ida_star", "beam", "mcts"
OF_A_POSITION = (
    *(Game, spider.hint, spider.solve, players.greedy, players.hint, players.random, players.tips),
    *(search.Problem, search.missing_links),
    *(search.blocked_links, spider.hints, spider.analyse),
)
TWO_PLAYERS = {"a": players.greedy, "b": lambda _: None}
# Each function with arguments that work. A text stands for a method of a new game.
CALLS = [
    *((function, {"position": SMALL}) for function in OF_A_POSITION),
    *((getattr(search, name), {"problem": PROBLEM}) for name in SEARCHES),
    *((function, {}) for function in (Game, SMALL.sample, SMALL.svg, RESULT.svg, players.Tips)),
    *((method, {}) for method in ("hints", "analyse", "solve", "review", "svg")),
    *((method, {"state": SMALL}) for method in (PROBLEM.actions, PROBLEM.goal_test)),
    *((function, {"game": SMALL}) for function in (search.minimax, search.expectimax)),
    (search.state_graph, {"problem": SMALL}),
    (search.state_graph(SMALL).distance, {"state": SMALL}),
    (PROBLEM.result, {"state": SMALL, "action": "deal"}),
    (Move, {"source": 0, "target": 1, "count": 1}),
    (Position.from_text, {"text": SMALL.to_text()}),
    *((method, {"move": "deal"}) for method in (SMALL.after, SMALL.effect, SMALL.pile_moves)),
    (SMALL.plans, {}),
    (Position.from_cards, {"columns": SMALL.columns, "stock": SMALL.stock}),
    (spider.Card, {"rank": 7, "suit": "H"}),
    (spider.Card.from_number, {"number": 23}),
    *((function, {"position": SMALL}) for function in (spider.encode, gym.action_mask)),
    (gym.action_of, {"position": SMALL, "move": "deal"}),
    (gym.move_of, {"position": SMALL, "action": 0}),
    (gym.SpiderEnv, {}),
    (spider.compare, {"players": TWO_PLAYERS, "positions": [SMALL], "progress": False}),
    (spider.compare(TWO_PLAYERS, positions=[SMALL]).difference, {"first": "a", "second": "b"}),
    (Game.load, {"path": "game.json"}),
    (Game().history.svg, {}),
    (spider.drills, {}),
    ("move", {"move": "deal"}),
    ("play", {"moves": "deal"}),
    ("goto", {}),
    ("reveal", {"where": "a", "card": "3S"}),
    ("save", {"path": "game.json"}),
    (spider.evaluate, {"player": lambda _: None, "seeds": [1], "progress": False}),
    (spider.evaluate(players.greedy, seeds=[1], progress=False).game, {"seed": 1}),
    (search.random_puzzle, {"seed": 1, "ranks": 3}),
    (search.find_overestimate, {"h": search.missing_links, "game": SMALL}),
    (search.expectiminimax, {"game": [((0.5, [1, 2]), (0.5, 3))]}),
    (search.random_tree, {"seed": 1, "depth": 2}),
    (search.Grid, {"text": "S.G"}),
    (search.SlidingPuzzle, {"tiles": [1, 0, 2, 3]}),
    (search.TicTacToe, {}),
    (search.Graph, {"edges": {"S": ["G"]}, "start": "S", "goal": "G"}),
    (search.worksheet, {"result": search.minimax([1, 2])}),
    (search.worksheet(search.minimax([1, 2])).save, {"path": "sheet.svg"}),
    (search.check, {"name": "perft", "answer": 0}),
]


@pytest.mark.parametrize(("function", "right"), CALLS)
def test_a_wrong_argument_raises_only_a_spider_error(function, right, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def fresh():
        return getattr(Game(position=SMALL), function) if isinstance(function, str) else function

    for name in inspect.signature(fresh()).parameters:
        for value in WRONG:
            if name != "jobs" or not (isinstance(value, int) and value == -1):  # -1: every core
                with suppress(SpiderError):
                    fresh()(**right | {name: value})
        if name != "answer":
            with pytest.raises(SpiderError):
                fresh()(**right | {name: object()})


def test_a_move_holds_plain_whole_numbers():
    move = Move(*np.array([8, 5, 1], dtype=np.uint8))
    assert {type(move.source), type(move.target), type(move.count)} == {int}
    assert move in Game(2, 1).legal_moves()
    with pytest.raises(NotationError, match="source must be a whole number, not 'a'"):
        Move("a", "b", 1)


@pytest.mark.parametrize("arguments", [(), ("ab1",), (0, 1), (0, 1, 1, 1)])
def test_a_move_says_what_it_is_made_of(arguments):
    with pytest.raises(SpiderError, match=r"write Move\(0, 1, 1\)") as caught:
        Move(*arguments)
    assert isinstance(caught.value, TypeError)


@pytest.mark.parametrize("suits", [3, "1", None])
def test_statistics_say_which_suit_counts_they_have(suits):
    figures = spider.statistics()
    with pytest.raises(SpiderError, match=r"^the figures are for 1, 2 or 4 suits") as caught:
        figures[suits]
    assert isinstance(caught.value, KeyError)
    assert figures.get(suits) is None


@pytest.mark.parametrize("drawn", [Game(2, 1), Game().history, RESULT])
def test_odd_widths_of_a_picture(drawn):
    assert drawn.svg(width=np.uint8(200)) == drawn.svg(width=200)
    assert 'width="1" height="0"' not in drawn.svg(width=1)
    with pytest.raises(SpiderError, match="width must be a whole number, from 1 to"):
        drawn.svg(width=10**400)


def test_a_card_formats_as_it_prints_and_is_not_made_from_text():
    column = Game(4, 1).position.columns[0]
    assert f"{column[0]:>5}|{column[-1]:<3}|" == " (??)|7♣ |"
    assert pickle.loads(pickle.dumps(column[0])) is column[0]
    with pytest.raises(SpiderError, match="from a position"):
        spider.Card("7H")


def test_whatever_has_moves_can_be_played_and_drawn():
    for answer in RESULT, spider.solve(SMALL), spider.hint(SMALL):
        game = Game(position=SMALL)
        assert game.svg(arrows=answer) == game.svg(arrows=answer.moves) != game.svg()
        game.play(answer)
        assert game.moves == answer.moves
    with pytest.raises(SpiderError, match="stopped at the limit"):
        game.play(search.bfs(PROBLEM, limit=1))


def test_a_history_gives_its_nodes_oldest_first():
    game = Game(2, 1)
    game.play("if deal")
    game.restart()
    game.move("ie")
    assert [str(node.move) for node in game.history] == ["None", "if1", "deal", "ie1"]


@pytest.mark.parametrize("name", SEARCHES)
def test_the_result_of_a_search_can_be_pickled(name):
    result = getattr(search, name)(PROBLEM)
    assert pickle.loads(pickle.dumps(result)).svg() == result.svg()
