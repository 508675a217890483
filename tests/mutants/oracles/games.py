"""The oracles of the exercises on games and learning."""

from itertools import product
from math import inf, log
from random import Random

from .common import UndecidedError, is_close, oracle


class Tree:
    """A game on nested lists. A state is a text such as "root/2/0", and a move a text like "/2"."""

    initial = "root"

    def __init__(self, tree):
        self.nodes, self.read, waiting = {}, [], [("root", tree)]
        for state, node in waiting:
            self.nodes[state] = node
            if isinstance(node, list):
                waiting += [(f"{state}/{index}", child) for index, child in enumerate(node)]

    def to_move(self, state):
        assert state in self.nodes
        return "MIN" if state.count("/") % 2 else "MAX"

    def actions(self, state):
        return [] if self.is_terminal(state) else [f"/{i}" for i in range(len(self.nodes[state]))]

    def result(self, state, action):
        assert state + action in self.nodes
        return state + action

    def is_terminal(self, state):
        return not isinstance(self.nodes[state], list)

    terminal_test = is_terminal

    def utility(self, state, player):
        self.read.append(state)
        return (self.nodes[state] + 0) * {"MAX": 1, "MIN": -1}[player]

    def children(self, state):
        return [state + move for move in self.actions(state)]

    def value(self, state, depth=inf, estimates=None):
        if self.is_terminal(state):
            return self.nodes[state]
        if not depth:
            return estimates[state]
        values = [self.value(child, depth - 1, estimates) for child in self.children(state)]
        return {"MAX": max, "MIN": min}[self.to_move(state)](values)

    def needed(self, state, high=(), low=()):
        """The leaves at which all that MAX passed on the way is less than all that MIN did."""
        if any(a >= b for a in high for b in low):
            return
        if self.is_terminal(state):
            yield state
        passed = []
        for child in self.children(state):
            if self.to_move(state) == "MAX":
                yield from self.needed(child, [*high, *passed], low)
            else:
                yield from self.needed(child, high, [*low, *passed])
            passed.append(self.value(child))


def nested(random, depth, leaves):
    if not depth:
        return random.choice(leaves)
    depths = (depth - 1, depth - 1, depth - 1, random.randrange(depth))
    width = random.choice((1, 2, 2, 3, 4) if depth < 4 else (1, 2, 2, 3))
    return [nested(random, random.choice(depths), leaves) for _ in range(width)]


SCORES = [(-1, 0, 1), range(-9, 10), range(1, 50), (-0.5, 0.25, 0.5, 0.75), (-5e3, -2e3, 3e3, 4e3)]


def game_cases(random):
    for depth in sorted([0, *range(1, 7)] * 5 + [3, 4, 5, 6] * 300):
        game = Tree(nested(random, depth, scores := random.choice(SCORES)))
        state = random.choice([s for s in game.nodes if s.count("/") == 2] + ["root"] * 20)
        estimates = {s: random.choice(scores) for s in game.nodes if not game.is_terminal(s)}
        yield game, state, game.value(state), list(game.needed(state)), estimates


@oracle("minimax", game_cases)
def minimax(answer, case):
    game, state, value, *_ = case
    game.read.clear()
    assert is_close(answer(game, state), value)


@oracle("alpha-beta game", game_cases)
def alpha_beta_game(answer, case):
    minimax(answer, case)
    game, _, _, needed, _ = case
    assert list(dict.fromkeys(game.read)) == needed


def limit_cases(random):
    for game, state, *_, estimates in game_cases(random):
        depth = random.randint(0, 6)
        yield game, state, depth, estimates, game.value(state, depth, estimates)


@oracle("depth limit", limit_cases)
def depth_limit(answer, case):
    game, state, depth, estimates, value = case
    game.read.clear()
    assert is_close(answer(game, state, depth, estimates.__getitem__), value)


@oracle("alpha-beta", lambda random: [c for c in game_cases(random) if c[0].actions(c[1])])
def alpha_beta(answer, case):
    def on_lists(game, state):
        def names(state):
            return [names(child) for child in game.children(state)] or state

        return answer(names(state), lambda leaf: game.utility(leaf, "MAX"))

    alpha_beta_game(on_lists, case)


def chance_cases(random, sides=(max, max)):
    def with_value(depth, scores, sides):
        if not depth:
            return (leaf := random.choice(scores)), leaf
        is_choice = random.random() < 0.5
        below = sides[::-1] if is_choice else sides
        pairs = [
            with_value(random.randrange(depth), scores, below) for _ in range(random.randint(1, 4))
        ]
        children, values = zip(*pairs, strict=True)
        if is_choice:
            return list(children), sides[0](values)
        weights = [random.randint(1, 4), *(random.randint(0, 4) for _ in children[1:])]
        odds = [weight / sum(weights) for weight in random.sample(weights, len(weights))]
        mean = sum(p * value for p, value in zip(odds, values, strict=True))
        return tuple(zip(odds, children, strict=True)), mean

    return [
        with_value(depth, random.choice(SCORES), sides) for depth in range(7) for _ in range(150)
    ]


@oracle("expectimax", chance_cases)
def expectimax(answer, case):
    tree, value = case
    assert is_close(answer(tree), value)


@oracle("expectiminimax", lambda random: chance_cases(random, (max, min)))
def expectiminimax(answer, case):
    expectimax(answer, case)


@oracle("ucb1", lambda _: product((-2, 0, 0.5, 1, 7), range(9), range(9), (0, 0.5, 1, 1.4, 3)))
def ucb1(answer, case):
    total, visits, other_visits, c = case
    given = answer(total if visits else 0, visits, visits + other_visits, c)
    if visits:
        assert is_close(given, total / visits + c * (log(visits + other_visits) / visits) ** 0.5)
    else:
        assert given == inf


def mcts_cases(random):
    """Small games with one winning move, and large ones that mislead random play."""
    small = []
    while len(small) < 60:
        game = Tree([nested(random, random.randint(0, 3), (-1, 1)) for _ in range(3)])
        values = [game.value(child) for child in game.children("root")]
        if values.count(1) == 1 and len(game.nodes) < 25:
            small.append((game, f"/{values.index(1)}"))

    def shuffled(one, others, width):
        return random.sample([one, *[others] * (width - 1)], width)

    won, lost = ([[[end] * 5] * 5] * 5 for end in (1, -1))
    large = []
    for _ in range(40):
        win = [shuffled(won, lost, 3) for _ in range(3)]
        moves = shuffled(win, shuffled([lost] * 3, [won] * 3, 3), 4)
        large.append((Tree(moves), f"/{moves.index(win)}"))
    yield sorted(small, key=lambda case: len(case[0].nodes)), large


@oracle("mcts", mcts_cases)
def mcts(answer, case):
    def run(game, iterations, seed):
        game.read.clear()
        move = answer(game, iterations, Random(seed))
        assert move in game.actions("root")
        assert len(set(game.read)) <= iterations
        return move, list(game.read)

    def misses(games, iterations, most):
        missed = 0
        for seed, (game, win) in enumerate(games):
            missed += run(game, iterations, seed)[0] != win
            assert missed <= most
        return missed

    small, large = case
    for game, _ in large[:5]:
        assert run(game, 30, 1) == run(game, 30, 1) != run(game, 30, 2)
    # It may miss one large game in ten, and so is surely wrong only if it misses far more.
    if misses(small, 300, 2) + misses(large, 400, 10) > 0:
        raise UndecidedError


@oracle("td update", lambda _: product((-3, 0, 0.4), (-1, 0, 2.5), (-2, 0, 0.5), "AB", (0, 0.3, 1)))
def td_update(answer, case):
    a, b, reward, next_state, alpha = case
    values = {"A": a, "B": b, "C": 7}
    right = a + alpha * (reward + values[next_state] - a)
    answer(values, "A", reward, next_state, alpha)
    assert is_close(values.pop("A"), right)
    assert values == {"B": b, "C": 7}
