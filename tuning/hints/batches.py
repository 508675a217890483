"""The tensors that the networks learn from.

An *inputs* tensor has a row for each node, and a column for each embedding that such a node can
have. It holds how many times that embedding counts, which is mostly 0 or 1.
"""

from dataclasses import dataclass

from torch import Tensor


@dataclass
class Stacks:
    """Columns, and all the shorter ones that they lie on. Each has an entry in every tensor."""

    inputs: Tensor
    below: Tensor  # the stack beneath the top run
    height: Tensor  # in runs
    stage: Tensor
    seat: Tensor
    face_down: Tensor


@dataclass
class Plans:
    stacks: Stacks
    # For each plan:
    choice: Tensor  # the same for plans from one position, of which the first was played
    plan_stage: Tensor
    deals: Tensor
    end: Tensor  # the stacks where its line ends
    finished: Tensor  # sets, on the way there
    to_come: Tensor
    style: Tensor
    baseline_inputs: Tensor
    global_inputs: Tensor
    chance: Tensor  # of winning, once its new cards were seen
    # For each run node:
    run_inputs: Tensor
    run_plan: Tensor
    run_depth: Tensor
    is_run: Tensor
    edges: Tensor  # to four card nodes
    # For each card node, and for each row of them:
    card_inputs: Tensor
    row_pool: Tensor  # twice its plan, and one more unless it is the row of ranks


@dataclass
class Contests:
    """A *contest* is among the positions that could have gone into one layer of a search."""

    stacks: Stacks
    at_stake: Tensor  # for each contest: what it would cost to lose the best line there
    # For each position:
    contest: Tensor
    score: Tensor  # without its guide, and less the winner's with its guide
    columns: Tensor  # its stacks
    empty: Tensor
    ranks: Tensor
    matches: Tensor
    is_good: Tensor  # whether it leads to the best line
