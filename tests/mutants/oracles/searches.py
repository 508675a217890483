"""The oracles of the searches of a problem."""

from itertools import product
from math import inf

from .common import oracle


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
