"""How long the kernel takes to answer a gesture, and how large the answer is, as history grows.

python benchmarks/gestures.py
"""

from __future__ import annotations

import itertools
import json
import os
import random
import statistics
import tempfile
import time
from typing import Any

from spider_widget import Game, SpiderWidget

GESTURES = 400
SCRIPT_MOVES = 100_000


def wander(game: Game, moves: int) -> None:
    """Random play that keeps a deal in hand, so that it can go on for ever."""
    chooser = random.Random(1)
    for _ in range(moves):
        game.move(chooser.choice([move for move in game.legal_moves() if not move.is_deal]))


def open_table(autosave: bool) -> tuple[SpiderWidget, list[int]]:
    """A table in mid-game, and the size of each message that it sends."""
    game = Game(suits=2, seed=1)
    game.play("ie ge gf gf gi ib ch bd bg ba ab deal hd hd hg fd fj fb hb hj")
    table = SpiderWidget(game, autosave=autosave)
    sizes: list[int] = []
    table._send = lambda message, buffers=None: sizes.append(len(json.dumps(message)))
    return table, sizes


def answer(table: SpiderWidget, n: int, gesture: dict[str, Any]) -> float:
    """Milliseconds from a gesture's arrival until the view that answers it is serialised."""
    event = {**gesture, "n": n, "seen": table._view["version"]}
    start = time.perf_counter()
    table.set_state({"_outbox": {"client": "page", "events": [event]}})
    return 1000 * (time.perf_counter() - start)


def time_gestures(history: int, autosave: bool) -> None:
    table, sizes = open_table(autosave)
    wander(table.game, history - table.moves)
    chooser, times = random.Random(2), []
    sizes.clear()
    for n in range(1, GESTURES + 1):
        view = table._view
        gesture: dict[str, Any] = {"type": "tick"}
        if n > 1:
            grip = chooser.choice([grip for grip in view["grips"] if grip["targets"]])
            column, index = grip["column"], grip["index"]
            face, target = view["columns"][column][index], chooser.choice(grip["targets"])
            gesture = {"type": "move", **grip, "face": face, "target": target}
        times.append(answer(table, n, gesture))
    assert table.moves >= history + GESTURES - 1
    print(
        f"{history:5} moves, autosave {'on ' if autosave else 'off'}: "
        f"median {statistics.median(times):.2f} ms, "
        f"99th percentile {statistics.quantiles(times, n=100)[-1]:.2f} ms, "
        f"message {statistics.median(sizes):.0f} bytes"
    )
    table.close()


def time_thinking() -> None:
    """A gesture or a cell waits for at most one of these slices."""
    times = []
    for seed in range(1, 11):
        table = SpiderWidget(suits=4, seed=seed, autosave=False)
        asked = [
            {"type": "option", "name": name, "on": True} for name in ("instantHints", "verdict")
        ]
        for n in itertools.count(1):
            if not asked and table._view["wake"] is None:
                break
            times.append(answer(table, n, asked.pop() if asked else {"type": "tick"}))
        table.close()
    print(
        f"thinking: {len(times)} slices, median {statistics.median(times):.0f} ms, "
        f"longest {max(times):.0f} ms"
    )


def time_script(autosave: bool) -> None:
    table, sizes = open_table(autosave)
    start = time.perf_counter()
    wander(table.game, SCRIPT_MOVES)
    print(
        f"{SCRIPT_MOVES:,} moves from a script, autosave {'on' if autosave else 'off'}: "
        f"{time.perf_counter() - start:.1f} s, {len(sizes)} messages"
    )
    table.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["SPIDER_WIDGET_HOME"] = folder
        for autosave in False, True:
            for history in 300, 3000:
                time_gestures(history, autosave)
            time_script(autosave)
        time_thinking()
