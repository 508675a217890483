"""Right answers to the exercises on searches."""

import heapq
from collections import deque
from itertools import count, pairwise
from math import inf

from spider_widget import search


class Node:
    def __init__(self, state, parent=None, action=None, cost=0):
        self.state, self.parent, self.action, self.cost = state, parent, action, cost

    def __lt__(self, other):
        return self.state < other.state


def expand(problem, node):
    for action in problem.actions(node.state):
        state = problem.result(node.state, action)
        yield Node(state, node, action, node.cost + problem.action_cost(node.state, action, state))


def bfs(problem):
    frontier = deque([(problem.initial, [])])
    reached = {problem.initial}
    while frontier:
        state, line = frontier.popleft()
        if problem.is_goal(state):
            return line
        for move in problem.actions(state):
            child = problem.result(state, move)
            if child not in reached:
                reached.add(child)
                frontier.append((child, [*line, move]))
    return None


def bfs_on_positions(problem):
    """With a position's own methods, and a list for a set."""
    frontier, done = [(problem.initial, [])], []
    for position, line in frontier:
        if position.is_won:
            return line
        if position not in done:
            done.append(position)
            frontier += [(position.after(m), [*line, m]) for m in position.legal_moves()]
    return None


def bfs_with_early_test(problem):
    root = search.Node(problem.initial)
    if problem.goal_test(root.state):
        return root
    frontier, reached = deque([root]), {root.state}
    while frontier:
        node = frontier.popleft()
        for move in problem.actions(node.state) if problem.actions(node.state) else ():
            child = search.Node(problem.result(node.state, move), node, move)
            if problem.goal_test(child.state):
                return child
            if child.state not in reached:
                reached.add(child.state)
                frontier.append(child)
    return None


def bfs_that_rebuilds(problem):
    """It keeps only parents, and lists their moves again to name the moves of its line."""
    parents, queue = {problem.initial: None}, [problem.initial]
    while queue:
        state = queue.pop(0)
        if problem.is_goal(state):
            states = [state]
            while parents[states[-1]] is not None:
                states.append(parents[states[-1]])
            return [
                next(move for move in problem.actions(a) if problem.result(a, move) == b)
                for a, b in pairwise(reversed(states))
            ]
        for move in problem.actions(state):
            child = problem.result(state, move)
            if child not in parents:
                parents[child] = state
                queue.append(child)
    return None


def bfs_by_layers(problem):
    """It keeps no parents either, and looks through each earlier layer for one."""
    layers, seen = [[problem.initial]], {problem.initial}
    while layers[-1] and not any(map(problem.is_goal, layers[-1])):
        children = [problem.result(s, m) for s in layers[-1] for m in problem.actions(s)]
        layers.append([child for child in dict.fromkeys(children) if child not in seen])
        seen.update(children)
    if not layers[-1]:
        return None
    state, line = next(filter(problem.is_goal, layers.pop())), []
    for layer in reversed(layers):
        steps = ((s, m) for s in layer for m in problem.actions(s))
        state, move = next((s, m) for s, m in steps if problem.result(s, m) == state)
        line.insert(0, move)
    return line


def bfs_of_the_third_edition(problem):
    frontier, explored = deque([Node(problem.initial)]), set()
    while frontier:
        node = frontier.popleft()
        if problem.goal_test(node.state):
            return node
        explored.add(node.state)
        for child in expand(problem, node):
            if child.state not in explored and all(child.state != n.state for n in frontier):
                frontier.append(child)
    return None


def dfs(problem):
    frontier, done = [(problem.initial, [])], set()
    while frontier:
        state, line = frontier.pop()
        if problem.is_goal(state):
            return line
        if state not in done:
            done.add(state)
            frontier += [(problem.result(state, m), [*line, m]) for m in problem.actions(state)]
    return None


def recursive_dfs(problem, state=None, seen=None):
    state = problem.initial if state is None else state
    seen = set() if seen is None else seen
    if problem.is_goal(state):
        return []
    seen.add(state)
    for move in problem.actions(state):
        child = problem.result(state, move)
        if child not in seen and (line := recursive_dfs(problem, child, seen)) is not None:
            return [move, *line]
    return None


def dfs_that_marks_on_push(problem):
    stack, came_from = [problem.initial], {problem.initial: None}
    while stack:
        state = stack.pop()
        if problem.is_goal(state):
            line = []
            while came_from[state]:
                state, move = came_from[state]
                line.append(move)
            return line[::-1]
        for move in reversed(problem.actions(state)):
            child = problem.result(state, move)
            if child not in came_from:
                came_from[child] = state, move
                stack.append(child)
    return None


def dfs_that_tests_twice(problem):
    stack, visited = [Node(problem.initial)], set()
    while stack:
        node = stack.pop()
        if node.state in visited:
            continue
        if problem.is_goal(node.state):
            return node
        visited.add(node.state)
        for child in expand(problem, node):
            if child.state not in visited:
                stack.append(child)
    return None


def dfs_with_generators(problem):
    seen, line = set(), []

    def wins(state):
        seen.add(state)
        if problem.is_goal(state):
            yield list(line)
        for move in problem.actions(state):
            child = problem.result(state, move)
            if child not in seen:
                line.append(move)
                yield from wins(child)
                line.pop()

    return next(wins(problem.initial), None)


def a_star(problem, h=lambda state: 0):
    age = count()
    frontier, best = [(0, next(age), 0, problem.initial, [])], {problem.initial: 0}
    while frontier:
        _, _, g, state, line = heapq.heappop(frontier)
        if g > best[state]:
            continue
        if problem.is_goal(state):
            return line
        for move in problem.actions(state):
            child = problem.result(state, move)
            cost = g + problem.action_cost(state, move, child)
            if cost < best.get(child, inf):
                best[child] = cost
                heapq.heappush(frontier, (cost + h(child), next(age), cost, child, [*line, move]))
    return None


def a_star_with_closed_set(problem, h=lambda state: 0):
    """Right only if h is consistent."""
    frontier, closed = [(0, 0, problem.initial, [])], set()
    while frontier:
        frontier.sort()
        _, g, state, line = frontier.pop(0)
        if problem.goal_test(state):
            return line
        if state not in closed:
            closed.add(state)
            for move in problem.actions(state):
                child = problem.result(state, move)
                cost = problem.path_cost(g, state, move, child)
                frontier.append((cost + h(child), cost, child, [*line, move]))
    return None


def a_star_of_the_fourth_edition(problem, h=lambda state: 0):
    root = Node(problem.initial)
    frontier, reached = [(h(root.state), root)], {root.state: root}
    while frontier:
        node = heapq.heappop(frontier)[1]
        if problem.is_goal(node.state):
            return node
        for child in expand(problem, node):
            if child.state not in reached or child.cost < reached[child.state].cost:
                reached[child.state] = child
                heapq.heappush(frontier, (child.cost + h(child.state), child))
    return None


def a_star_with_two_lists(problem, h=lambda state: 0):
    opened, closed = {problem.initial: (h(problem.initial), 0, [])}, {}
    while opened:
        state = min(opened, key=lambda state: opened[state][0])
        _, g, line = opened.pop(state)
        if problem.is_goal(state):
            return line
        closed[state] = g
        for move in problem.actions(state):
            child = problem.result(state, move)
            cost = problem.path_cost(g, state, move, child)
            if child in opened:
                if cost < opened[child][1]:
                    opened[child] = cost + h(child), cost, [*line, move]
            elif child in closed:
                if cost < closed[child]:
                    del closed[child]
                    opened[child] = cost + h(child), cost, [*line, move]
            else:
                opened[child] = cost + h(child), cost, [*line, move]
    return None


class Frontier:
    """A heap in which a state has one entry."""

    def __init__(self):
        self.heap = []

    def put(self, score, state):
        if any(other == state for _, other in self.heap):
            self.heap = [entry for entry in self.heap if entry[1] != state]
            heapq.heapify(self.heap)
        heapq.heappush(self.heap, (score, state))


def a_star_that_rebuilds(problem, h=lambda state: 0):
    frontier, g, parents = Frontier(), {problem.initial: 0}, {}
    frontier.put(0, problem.initial)
    while frontier.heap:
        _, state = heapq.heappop(frontier.heap)
        if problem.is_goal(state):
            line = []
            while state in parents:
                child, state = state, parents[state]
                line += [m for m in problem.actions(state) if problem.result(state, m) == child]
            return line[::-1]
        for move in problem.actions(state):
            child = problem.result(state, move)
            cost = g[state] + problem.action_cost(state, move, child)
            if child in g and g[child] <= cost:
                continue
            g[child], parents[child] = cost, state
            frontier.put(cost + h(child), child)
    return None
