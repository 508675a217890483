import pytest

from spider_widget import Game, Position, resume, statistics
from spider_widget.game import session_of
from spider_widget.storage import forget_game

from support import WINS

WIN = WINS[0]


@pytest.fixture
def play(watch):
    def play(kind):
        game = Game(WIN["suits"], WIN["seed"])
        watch(game)
        if kind in ("hints", "solves"):
            session_of(game).count_help(kind)
        if kind in ("undo", "lose"):
            game.deal()
            game.undo()
        if kind != "lose":
            game.play(WIN["moves"])
        return game

    return play


def test_streaks_and_helped_wins(play):
    for kind in "win", "win", "hints", "lose", "undo", "solves", "win":
        play(kind)
    figures = statistics()[1]
    assert (figures.played, figures.won, figures.streak, figures.best_streak) == (7, 6, 3, 3)
    assert (figures.won_unaided, figures.unaided_streak, figures.best_unaided_streak) == (3, 1, 2)
    assert (figures.won_with_undo, figures.won_with_hints, figures.won_with_solver) == (1, 1, 1)
    assert figures.best_score == figures.best_unaided_score == WIN["score"]
    assert (statistics()[2].played, statistics()[4].best_score) == (0, None)
    assert "\nwon 6 0 0\n" in "\n".join(
        " ".join(row.split()) for row in repr(statistics()).split("\n")
    )


def test_the_game_under_way_ends_no_streak(play):
    play("win")
    play("lose")
    assert statistics()[1].streak == 1
    play("lose")
    assert statistics()[1].streak == 0


def test_a_helped_win_sets_no_unaided_record(play):
    game = play("solves")
    figures = statistics()[1]
    assert (figures.best_seconds, figures.best_unaided_seconds) == (game.seconds, None)


def test_a_game_counts_once(play, watch, tmp_path):
    game = play("win")
    first = statistics()
    game.undo()
    game.save(tmp_path / "almost")
    game.redo()
    again = Game.load(tmp_path / "almost")
    watch(again)
    again.redo()
    assert statistics() == first
    assert (first[1].played, first[1].won_unaided) == (1, 1)


def test_only_whole_deals_won_at_the_table_count(watch):
    small = Game(position=Position.from_text("ranks: 3\na: 3S 2S\nb: AS"))
    watch(small)
    small.move("ba")
    replay = Game(WIN["suits"], WIN["seed"])
    replay.play(WIN["moves"])
    watch(replay)
    replay.undo()
    replay.redo()
    assert statistics()[1].played == 0


def test_playing_a_deal_again_is_a_game_of_its_own(play):
    game = play("hints")
    session_of(game).replace(session_of(Game(WIN["suits"], WIN["seed"])).record)
    assert (statistics()[1].played, statistics()[1].streak, game.hint_count) == (1, 1, 0)
    game.play(WIN["moves"])
    figures = statistics()[1]
    assert (figures.played, figures.won, figures.won_with_hints) == (2, 2, 1)


@pytest.mark.parametrize("moves_before", [0, 3])
@pytest.mark.parametrize("is_deleted", [False, True])
def test_help_stays_counted_in_an_earlier_save(moves_before, is_deleted, watch, tmp_path):
    game, moves = Game(WIN["suits"], WIN["seed"]), WIN["moves"].split()
    autosave = watch(game)
    game.play(moves[:moves_before])
    game.save(tmp_path / "early")
    game.deal()
    game.undo()
    for kind in "hints", "hints", "solves":
        session_of(game).count_help(kind)
    autosave.close()
    if is_deleted:
        forget_game(1)
    early = Game.load(tmp_path / "early")
    watch(early)
    assert session_of(early).record.help_used == (1, 2, 1)
    early.play(moves[moves_before:])
    figures = statistics()[1]
    assert (figures.played, figures.won, figures.won_unaided) == (1, 1, 0)
    assert (figures.won_with_undo, figures.won_with_hints, figures.won_with_solver) == (1, 1, 1)


def test_help_at_another_table_counts_against_the_win(watch):
    game, moves = Game(WIN["suits"], WIN["seed"]), WIN["moves"].split()
    watch(game)
    game.move(moves[0])
    beside = resume()
    watch(beside)
    session_of(beside).count_help("solves")
    game.play(moves[1:])
    assert (statistics()[1].won_unaided, statistics()[1].won_with_solver) == (0, 1)
