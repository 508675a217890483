"""Whether an answer is right, as docs/grading.md states each exercise, by brute force.

The oracles share no code and no case with the checks. Each raises if the answer is wrong.
"""

from collections import Counter
from functools import cache
from itertools import permutations, product
from math import inf, isclose, log
from random import Random

from spider_widget import Game, Position, search

ORACLES = {}


class UndecidedError(Exception):
    """The answer is so near a threshold that chance decides."""


def oracle(exercise, cases):
    """Register `judge(answer, case)`, and `cases(random)`, which are made once."""

    def register(judge):
        ORACLES[exercise] = judge, cache(lambda: list(cases(Random(exercise))))
        return judge

    return register


def is_close(given, right):
    return isinstance(given + 0.0, float) and isclose(given, right, rel_tol=1e-7, abs_tol=1e-9)


# Positions


def random_position(random):
    """Up to ten cards, cut into columns of any length."""
    suits, ranks = random.choice(
        [("S", 4), ("S", 6), ("SS", 2), ("SS", 3), ("SH", 3), ("SS", 4), ("SH", 4), ("SSH", 3)]
    )
    cards = [f"{'A23456'[rank]}{suit}" for suit in suits for rank in range(ranks)]
    random.shuffle(cards)
    columns = [[] for _ in range(random.randint(2, 4))]
    deals = random.randint(0, min(2, len(cards) // len(columns) - 1))
    stock = [" ".join(cards.pop() for _ in columns) for _ in range(deals)]
    for card in cards:
        random.choice(columns).append(card)
    lines = [f"ranks: {ranks}"]
    for letter, column in zip("abcd", columns, strict=False):
        down = random.randrange(len(column)) if column and random.random() < 0.3 else 0
        cards = [f"({card})" if index < down else card for index, card in enumerate(column)]
        lines.append(f"{letter}: {' '.join(cards)}")
    text = "\n".join(lines + [f"stock: {deal}" for deal in stock])
    return Position.from_text(text, deal_on_empty=random.random() < 0.3)


def spider_graphs(random, number, most=150):
    """Each maps the positions of one game, the start first, to their children by move."""
    while number:
        graph, waiting = {}, [random_position(random)]
        while waiting and len(graph) < most:
            if (position := waiting.pop()) not in graph:
                graph[position] = {move: position.after(move) for move in position.legal_moves()}
                waiting += graph[position].values()
        if not waiting:
            number -= 1
            yield graph


def moves_to_win(graph):
    distances = {position: 0 for position in graph if position.is_won}
    while new := [p for p in graph.keys() - distances if distances.keys() & graph[p].values()]:
        distances |= dict.fromkeys(new, max(distances.values()) + 1)
    return distances


def perft_cases(random):
    for graph in spider_graphs(random, 120):
        start = random.choice(list(graph))
        layer = [start]
        for depth in range(7):
            if len(layer) < 100:
                yield start, depth, len(layer)
                layer = [child for position in layer for child in graph[position].values()]


@oracle("perft", perft_cases)
def perft(answer, case):
    start, depth, lines = case
    assert is_close(answer(start, depth), lines)


def history_cases(random):
    for seed in range(30):
        game, lines = Game(1, seed + 1), {()}
        root = game.history.root
        nodes = {(): root}
        for _ in range(seed):
            line = random.choice(list(nodes)[: random.choice((3, 99))])
            game.goto(nodes[line])
            move = random.choice(game.position.legal_moves())
            game.play([move])
            lines.add(line := (*line, str(move)))
            nodes[line] = game.history.current
        ends = lines - {line[:-1] for line in lines if line}
        for line, node in nodes.items():
            yield node, sum(end[: len(line)] == line for end in ends)


@oracle("count lines", history_cases)
def count_lines(answer, case):
    node, lines = case
    assert is_close(answer(node), lines)


def symmetry_cases(random):
    """Groups of positions with the same cards."""
    for _ in range(500):
        start = random_position(random)
        group = [start, *(start.after(move) for move in start.legal_moves())]
        piles = [list(pile) for pile in start.columns + start.stock]
        width = len(start.columns)
        places = [(p, i) for p, pile in enumerate(piles) for i in range(len(pile))]
        for _ in range(6 if places else 0):
            (a, i), (b, j) = random.choices(places, k=2)
            if piles[a][i].face_up == piles[b][j].face_up:
                piles[a][i], piles[b][j] = piles[b][j], piles[a][i]
            for columns in piles[:width], random.sample(piles[:width], width):
                options = {"ranks": start.ranks, "deal_on_empty": start.deal_on_empty}
                group.append(Position.from_cards(columns, piles[width:], **options))
        text = start.to_text().replace("(", "").replace(")", "")
        group.append(Position.from_text(text))
        yield (
            group,
            [
                a == b or (not a.stock and not b.stock and a.columns in permutations(b.columns))
                for a, b in product(group, group)
            ],
        )


@oracle("symmetry", symmetry_cases)
def symmetry(answer, case):
    group, twins = case
    keys = [answer(position) for position in group]
    assert set(keys)
    assert [a == b for a, b in product(keys, keys)] == twins


def verifier_cases(random):
    for graph in spider_graphs(random, 1500, most=40):
        distances = moves_to_win(graph)
        yield from ((position, [], not position.sets) for position in distances)
        every_move = sorted({move for moves in graph.values() for move in moves}, key=str)
        for _ in range(6 if distances and every_move else 0):
            start = position = random.choice(list(distances))
            line = []
            while not position.is_won and random.random() < 0.85:
                line.append(
                    random.choice([m for m, p in graph[position].items() if p in distances])
                )
                position = graph[position][line[-1]]
            if random.random() < 0.5:
                line.insert(random.randint(0, len(line)), random.choice(every_move))
            position = start
            for move in line:
                position = graph.get(position, {}).get(move)
            yield start, line, position is not None and not position.sets


@oracle("verifier", verifier_cases)
def verifier(answer, case):
    start, line, wins = case
    assert answer(start, list(line)) is wins


def odds_cases(random):
    for graph in spider_graphs(random, 500):
        for position in random.choices(list(graph), k=3):
            cards = [card for pile in position.columns + position.stock for card in pile]
            hidden = Counter(card.rank for card in cards if not card.face_up)
            for rank in range(1, position.ranks + 1) if hidden else ():
                yield position.masked(), rank, hidden[rank] / hidden.total()


@oracle("odds of a rank", odds_cases)
def odds_of_a_rank(answer, case):
    position, rank, share = case
    assert is_close(answer(position, rank), share)


def consistency_cases(random):
    for graph in spider_graphs(random, 150, most=25):
        state_graph = search.state_graph(next(iter(graph)))
        for _ in range(8):
            h = {position: random.choice((1, 1, 1.5, 2)) for position in graph}
            for position in random.choices(list(graph), k=2):
                h[position] = random.randint(0, 12) / 4
            falls = [h[p] - h[child] for p in graph for child in graph[p].values()]
            yield h, state_graph, max(falls, default=0) <= 1


@oracle("consistency", consistency_cases)
def consistency(answer, case):
    h, graph, is_consistent = case
    assert answer(h.__getitem__, graph) is is_consistent


def heuristic_cases(random):
    bounds = {}
    for graph in spider_graphs(random, 2500):
        distances = moves_to_win(graph)
        for position in graph if distances else list(graph)[:3]:
            bounds[position] = search.blocked_links(position), distances.get(position, inf)
    yield bounds


@oracle("sharper heuristic", heuristic_cases)
def sharper_heuristic(answer, bounds):
    is_higher = False
    for position, (floor, distance) in bounds.items():
        estimate = answer(position)
        assert floor <= estimate <= distance
        is_higher |= estimate > floor
    assert is_higher


# Searches


class Network:
    """It notes which states are expanded."""

    initial = "s1"

    def __init__(self, roads, goal, h):
        self.roads, self.goal, self.h = roads, goal, h
        self.listed, self.has_seen_goal = [], False

    def actions(self, state):
        is_rebuilding = self.has_seen_goal and state in self.listed
        if self.listed[-1:] != [state] and not is_rebuilding:
            self.listed.append(state)
        return [f"{state} {child}" for child in self.roads[state]]

    def result(self, state, action):
        source, child = action.split()
        assert source == state
        return child

    def is_goal(self, state):
        assert state in self.roads
        self.has_seen_goal |= state == self.goal
        return state == self.goal

    goal_test = is_goal

    def action_cost(self, state, action, child):
        assert self.result(state, action) == child
        return self.roads[state][child]

    def path_cost(self, cost, state, action, child):
        return cost + self.action_cost(state, action, child)


def networks(costs, is_informed=False):
    def name(number):
        return "s" if number == 2 else f"s{number}"  # so that a state need have no second letter

    def cases(random):
        for size in sorted([*range(1, 9), 6, 7, 12, 16] * 250 + [40] * 100):
            states, scale = [name(number + 1) for number in range(size)], random.choice(costs)
            goal, roads = name(random.randint(0, size)), {}
            most = 4 if size < 20 else 12  # roads from a state; many fill a heap
            for state in states:
                others = [other for other in states if other != state]
                children = random.sample(others, random.randint(0, min(most, size - 1)))
                roads[state] = {child: random.choice(scale) for child in children}
            if size >= 20:  # with no win, the whole heap is used up
                goal = "s0"
            least = {state: 0 if state == goal else inf for state in states}
            for _, state in product(states, states):
                ways = (cost + least[child] for child, cost in roads[state].items())
                least[state] = min([least[state], *ways])
            shares = random.choice([(1,), (0.5,), (0, 1), (0, 0.5, 1)]) if is_informed else (0,)
            h = {state: min(least[state], 64) * random.choice(shares) for state in states}
            yield roads, goal, h, least["s1"]

    return cases


def searched(answer, case, is_informed=False):
    """The network after the search, and the cost of its line."""
    *network, least = case
    problem = Network(*network)
    line = answer(problem, problem.h.__getitem__) if is_informed else answer(problem)
    if hasattr(line, "parent"):
        node, line = line, []
        while node.parent is not None:
            node, line = node.parent, [node.action, *line]
            assert len(line) < 999
    assert (line is None) == (least == inf)
    if line is None:
        return problem, inf
    state, cost = problem.initial, 0
    for action in line:
        child = problem.result(state, action)
        state, cost = child, cost + problem.roads[state][child]
    assert state == problem.goal
    return problem, cost


def best_first(answer, case, is_informed=False):
    problem, cost = searched(answer, case, is_informed)
    assert cost == case[-1]
    ways, waiting, h = {"s1": {0}}, {"s1"}, problem.h
    for step, state in enumerate(problem.listed, 1):
        assert problem.listed[:step].count(state) <= len(ways[state])
        g = min(ways[state])
        if state in waiting:
            assert g + h[state] == min(min(ways[other]) + h[other] for other in waiting)
        if state != problem.goal:
            waiting.discard(state)
        for child, toll in problem.roads[state].items():
            if g + toll < min(ways.get(child, {inf})):
                waiting.add(child)
            ways.setdefault(child, set()).add(g + toll)
    return problem.listed


TOLLS = [(1, 2, 3), range(10), (0.25, 0.5, 1, 1.75, 4), (1, 700, 1500)]
oracle("uniform cost", networks(TOLLS))(best_first)


@oracle("a star", networks(TOLLS, is_informed=True))
def a_star(answer, case):
    best_first(answer, case, is_informed=True)


@oracle("breadth first", networks([(1,)]))
def breadth_first(answer, case):
    def on_spider(problem):
        problem.action_cost = lambda state, action, child: 1
        return answer(problem)

    listed = best_first(on_spider, case)
    assert len(listed) == len(set(listed))


@oracle("depth first", networks(TOLLS))
def depth_first(answer, case):
    problem, _ = searched(answer, case)
    listed = problem.listed
    assert len(listed) == len(set(listed))

    def is_in_order(times):
        """A state is as new as the first, or the last, expansion that generated it."""
        for step in range(1, len(listed)):
            ages = {}
            for time in times(range(step)):
                ages |= dict.fromkeys(problem.roads[listed[time]].keys() - listed[:step], time)
            if ages.get(listed[step]) != max(ages.values(), default=0):
                return False
        return True

    assert is_in_order(iter) or is_in_order(reversed)


# Games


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


def chance_cases(random):
    def with_value(depth, scores):
        if not depth:
            return (leaf := random.choice(scores)), leaf
        pairs = [with_value(random.randrange(depth), scores) for _ in range(random.randint(1, 4))]
        children, values = zip(*pairs, strict=True)
        if random.random() < 0.5:
            return list(children), max(values)
        weights = [random.randint(1, 4), *(random.randint(0, 4) for _ in children[1:])]
        odds = [weight / sum(weights) for weight in random.sample(weights, len(weights))]
        mean = sum(p * value for p, value in zip(odds, values, strict=True))
        return tuple(zip(odds, children, strict=True)), mean

    return [with_value(depth, random.choice(SCORES)) for depth in range(7) for _ in range(150)]


@oracle("expectimax", chance_cases)
def expectimax(answer, case):
    tree, value = case
    assert is_close(answer(tree), value)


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
