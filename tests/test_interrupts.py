"""A KeyboardInterrupt at any line leaves a change whole or absent, in memory and in storage."""

import sys
from itertools import count

import pytest
from saved_games import facts

import spider_widget as spider
from spider_widget import Game, Position
from spider_widget.common.interrupts import uninterrupted
from spider_widget.engine.history import HistoryTree
from spider_widget.engine.record import Record
from spider_widget.game import session_of
from spider_widget.storage import Autosave, forget_game, unfinished_games

# Reading text and applying the rules change nothing, so their thousands of lines are left out.
CHANGING = (
    *("session.py", "history.py", "record.py", "interrupts.py", "contextlib.py"),
    *("autosave.py", "journal.py", "database.py", "stores.py", "results.py"),
    *("bursts.py", "rows.py"),
)
START = Position.from_text(
    "ranks: 3\ndeck: SSH\na: (??) 2S\nb: 3S\nc: (??) (??) 3S\nd: (??) 2H\ne: 2S\nf:"
)


def other_record():
    history = HistoryTree(START)
    history.goto(history.grow(history.root, "ef"))
    return Record(history)


CHANGES = {
    "move": lambda game: game.move("ef"),
    "play": lambda game: game.play("ef dc"),
    "undo": lambda game: game.undo(),
    "goto": lambda game: game.goto(list(game.history)[-1]),
    "reveal, which cuts a line": lambda game: game.reveal("a", "3H", correct=True),
    "replace": lambda game: session_of(game).replace(other_record()),
    "count help": lambda game: session_of(game).count_help("hints"),
    "comment": lambda game: setattr(game.history.current, "comment", "a note"),
    "the solver plays": lambda game: session_of(game).play(["ef", "dc"], by_solver=True),
    "review a line": lambda game: session_of(game).set_reviewed(game.history.current),
    "save clock": lambda game: session_of(game).save_clock(),
}


def interrupt_at(line, change, game):
    """Make a change, and raise once it has run this many lines. False if it has fewer."""
    lines = count()

    def trace(frame, event, _):
        if event == "line" and next(lines) == line:
            raise KeyboardInterrupt
        return trace if frame.f_code.co_filename.endswith(CHANGING) else None

    earlier = sys.gettrace()
    sys.settrace(trace)
    try:
        change(game)
    except KeyboardInterrupt:
        return True
    finally:
        sys.settrace(earlier)
    return False


def game_with_two_lines():
    game = Game(position=START)
    game.move("ab")
    game.reveal("a", "AS")
    game.move("ae")
    game.restart()
    game.play("dc ef")
    game.goto(game.history.root.children[0])
    return game


def state(game):
    *kept, _id = facts(game)
    return kept


@pytest.mark.parametrize("name", CHANGES)
def test_a_change_is_whole_or_absent(name, data_home, no_power_cuts):
    change, model = CHANGES[name], game_with_two_lines()
    before = state(model), session_of(model).version
    change(model)
    after = state(model), session_of(model).version
    for line in range(1000):
        game = game_with_two_lines()
        autosave, session, shown = Autosave(session_of(game)), session_of(game), [before]
        session.subscribe(lambda: shown.append((state(game), session.version)))  # noqa: B023
        was_interrupted = interrupt_at(line, change, game)
        assert (state(game), session.version) == shown[-1], line
        assert shown[-1] in (before, after), line
        assert stored_lines(spider.resume()) == stored_lines(game), line
        game.move(game.legal_moves()[0])
        assert stored_lines(spider.resume()) == stored_lines(game), line
        assert autosave.notice is None, line
        autosave.close()
        for saved in unfinished_games():  # or each look for the last game would take longer
            forget_game(saved.key)
        if not was_interrupted:
            break
    assert 20 < line < 999


def stored_lines(game):
    nodes, _redo, _line, *rest = facts(game)
    return nodes, rest


def test_a_step_is_finished_however_often_it_is_interrupted():
    attempts = []

    def step():
        attempts.append(len(attempts))
        if len(attempts) < 4:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        uninterrupted(step)
    assert attempts == [0, 1, 2, 3]
