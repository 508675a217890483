"""The C++ simulator, which plays with given weights and says what happened."""

from dataclasses import fields
from functools import cache
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray

from spider_widget import Position
from spider_widget.advice.model.weights import STAGES, UNIT, Networks, Style, stored_networks
from spider_widget.engine.cards import KING, turned_up

from ..native import Floats, Simulator
from .batches import Contests, Plans, Stacks
from .header import header, packed

Arrays = dict[str, NDArray[Any]]
SUITS = 1, 2, 4


class Effort(NamedTuple):
    """How hard a player searches.

    Unless its first search is sure to win, it may make a second. `second_widths` has the width of
    that for no deal left, for one, and so on for as many as get one.
    """

    width: int
    idle_layers: int
    finalists: int
    second_widths: tuple[int, ...] = ()
    second_idle_layers: int = 14

    def packed(self) -> NDArray[np.int32]:
        widths = np.pad(_ints(self.second_widths), (0, STAGES - len(self.second_widths)))
        return _ints([*self[:3], self.second_idle_layers, *widths])


class Choices(NamedTuple):
    """The choices of some games, one game after another."""

    expected: Floats  # the chance of the plan that was played
    chance: Floats  # once its new cards were seen
    is_last: NDArray[np.bool_]
    results: Floats  # of the games; for those that were cut short, the chance by then


class Search(NamedTuple):
    """The finalists of one search. A move is its finalist, source, target and number of cards."""

    values: Floats
    guides: Floats  # at the ends of their lines
    plans: Plans
    to_stop: NDArray[np.int64]
    to_end: NDArray[np.int64]
    positions_met: int


@cache
def _simulator() -> Simulator:
    return Simulator("hints/simulator/main.cpp", {"tables.h": header()})


class Player:
    """Plays one number of suits. The shipped networks judge luck, and play on once a suit is gone.

    There is one simulator in a process, so a new player takes the place of the last. A batch is
    valid until the next of its kind is made.
    """

    def __init__(self, suits: int) -> None:
        self.suits, self._simulator = suits, _simulator()
        for each in SUITS:
            for is_judge in False, True:
                self._simulator.call("load", is_judge, each, _packed(stored_networks(each)))

    def use(self, tables: dict[str, Floats], style: Style) -> None:
        """Play with these weights, which are in log-odds."""
        self._simulator.call("load", False, self.suits, packed(tables, style))

    def use_stored(self, networks: Networks) -> None:
        self._simulator.call("load", False, self.suits, _packed(networks))

    def self_play(
        self, seed: int, count: int, effort: Effort, sure: float, again: float
    ) -> Choices:
        """Play until there are `count` choices. They are kept for batches, by their indices."""
        arguments = seed, self.suits, count, effort.packed(), float(sure), float(again)
        arrays = self._simulator.arrays("self_play", *arguments)
        is_last = arrays.pop("is_last") > 0
        return Choices(is_last=is_last, **{name: array.copy() for name, array in arrays.items()})

    def plans(self, indices: NDArray[np.int64]) -> Plans:
        """The plans that were tried at these choices."""
        return _plans(
            self._simulator.arrays("plan_batch", self.suits, _ints(indices), len(indices))
        )

    def contests(self, indices: NDArray[np.int64], effort: Effort) -> Contests | None:
        """Search again at these choices, and note what competed for each layer, if anything did."""
        arrays = self._simulator.arrays(
            "contest_batch", _ints(indices), len(indices), effort.packed()
        )
        if not len(arrays["contest"]):
            return None
        stacks = _stacks(arrays)
        return Contests(stacks, **_tensors(arrays, columns="contest"))

    def game(self, seed: int, effort: Effort, judge: Effort, samples: int) -> Floats:
        """The result and the luck of a whole game, on a deal that self-play never sees."""
        result = np.zeros(2, np.float32)
        efforts = effort.packed(), judge.packed()
        self._simulator.call("held_out_game", seed, self.suits, *efforts, samples, result)
        return result

    def search(self, position: Position, effort: Effort) -> Search | None:
        """Search a full-size position, to compare the simulator with the package.

        None if there is no choice of plans.
        """
        stock = [card for row in position.stock for card in row][::-1]
        cards = [code for row in (*position.columns, stock) for code in (*map(turned_up, row), 0)]
        face_down = [sum(card != turned_up(card) for card in row) for row in position.columns]
        arrays = self._simulator.arrays("search", _ints(cards), _ints(face_down), effort.packed())
        if not len(arrays["choice"]):
            return None
        to_stop, to_end = (arrays.pop(name).reshape(-1, 4).copy() for name in ("to_stop", "to_end"))
        [met] = arrays.pop("met")
        values, guides = arrays["chance"].copy(), arrays.pop("guides").copy()
        return Search(values, guides, _plans(arrays), to_stop, to_end, int(met))


def _packed(networks: Networks) -> Floats:
    tables = {name: (table / UNIT).astype(np.float32) for name, table in networks.tables.items()}
    return packed(tables, networks.style)


def _ints(numbers: Any) -> NDArray[np.int32]:
    return np.array(numbers, np.int32)


def _stacks(arrays: Arrays) -> Stacks:
    """Takes their arrays out of the others."""
    own = {field.name: arrays.pop(field.name) for field in fields(Stacks)}
    return Stacks(**_tensors(own, inputs="below"))


def _plans(arrays: Arrays) -> Plans:
    stacks = _stacks(arrays)
    by_plan = dict.fromkeys(["end", "baseline_inputs", "global_inputs"], "choice")
    tensors = _tensors(arrays, **by_plan, run_inputs="run_plan", edges="run_plan")
    tensors["card_inputs"] = tensors["card_inputs"].view(len(arrays["row_pool"]) * (KING + 1), -1)
    return Plans(stacks, **tensors)


def _tensors(arrays: Arrays, **one_row_for_each: str) -> dict[str, torch.Tensor]:
    tensors = {name: torch.from_numpy(array) for name, array in arrays.items()}
    for name, other in one_row_for_each.items():
        tensors[name] = tensors[name].view(len(arrays[other]), -1)
    return tensors
