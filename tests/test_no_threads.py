"""The package in a Python that, like JupyterLite's, can start no thread and no process.

The test runs this file as a script, so that nothing has been imported when they are taken away.
"""

import _thread
import os
import subprocess
import sys
import threading
from pathlib import Path


def take_away_threads_and_processes():
    def no_thread(*_, **__):
        raise RuntimeError("can't start new thread")

    def no_process(*_, **__):
        raise OSError("processes are not supported")

    _thread.start_new_thread = threading.Thread.start = no_thread
    os.fork = os.posix_spawn = subprocess.Popen._execute_child = no_process
    sys.modules["_multiprocessing"] = None  # importing it now raises ImportError


def use_every_part():
    from widget.page import KNIFE_EDGE, Page

    import spider_widget as spider
    from spider_widget import players, search
    from spider_widget.common import slices

    slices.QUIET_SECONDS = 0  # so that the bars are drawn
    position = spider.Position.from_text(KNIFE_EDGE)
    game = spider.Game(position=position)
    game.play(game.solve().moves)
    assert game.status == "won"
    game.review()
    assert spider.Game(suits=1, winnable=True).hint().moves

    page = Page(spider.SpiderWidget(position=position))
    page.send("option", name="verdict", on=True)
    page.send("hint")
    coach = page.think()
    assert coach["hint"] and coach["verdict"] == "winnable"

    spider.SpiderWidget(suits=2, seed=1).game.deal()
    assert len(spider.resume().moves) == 1
    assert "<svg" in spider.Explorer(search.astar(search.Problem(position))).svg()
    for jobs in None, 1:
        assert len(spider.evaluate(players.greedy, seeds=[1, 2], jobs=jobs).rows) == 2


def test_everything_works_and_nothing_warns(data_home):
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parent)}
    result = subprocess.run(
        [sys.executable, __file__], env=environment, capture_output=True, encoding="utf-8"
    )
    assert result.returncode == 0, result.stderr
    assert "Warning" not in result.stderr


if __name__ == "__main__":
    take_away_threads_and_processes()
    use_every_part()
