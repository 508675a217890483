"""Searches of a problem as students write them, right and wrong. Each logs what it really does.

A log's `expands` is the line to the node that is about to be expanded, `waiting` has the lines in
the frontier, and `at` is the line to the node that a recursive call is about. The other entries are
variables under their own names.
"""

import heapq
import queue
from collections import deque, namedtuple
from dataclasses import dataclass, field
from math import inf

RECORDS = []
log = RECORDS.append  # built in, so that it adds no steps of its own


def bfs_with_lines(problem):
    frontier, reached = deque([(problem.initial, [])]), {problem.initial}
    while frontier:
        state, line = frontier.popleft()
        if problem.is_goal(state):
            return line
        log({"expands": line, "waiting": [way for _, way in frontier], "line": line})
        for move in problem.actions(state):
            child = problem.result(state, move)
            if child not in reached:
                reached.add(child)
                frontier.append((child, [*line, move]))
    return None


def bfs_that_marks_late(problem):
    frontier, done = [[problem.initial, ()]], []
    while frontier:
        state, line = frontier.pop(0)
        if state in done:
            continue
        done.append(state)
        if problem.is_goal(state):
            return line
        log({"expands": line, "waiting": [entry[1] for entry in frontier]})
        frontier.extend([problem.result(state, m), (*line, m)] for m in problem.actions(state))
    return None


def bfs_of_bare_states(problem):
    frontier, ways = deque([problem.initial]), {problem.initial: ""}
    while frontier:
        state = frontier.popleft()
        if problem.is_goal(state):
            return problem.moves_in(ways[state])
        log({"expands": ways[state].split(), "waiting": [ways[s].split() for s in frontier]})
        for move in problem.actions(state):
            child = problem.result(state, move)
            if child not in ways:
                ways[child] = f"{ways[state]} {move}"
                frontier.append(child)
    return None


def bfs_with_a_queue_object(problem):
    frontier, seen = queue.Queue(), {problem.initial}
    frontier.put((problem.initial, []))
    while not frontier.empty():
        state, line = frontier.get()
        log({"expands": line, "waiting": [way for _, way in frontier.queue]})
        for move in problem.actions(state):
            child = problem.result(state, move)
            if problem.is_goal(child):
                return [*line, move]
            if child not in seen:
                seen.add(child)
                frontier.put((child, [*line, move]))
    return None


def tree_dfs_that_circles(problem):
    stack = [(problem.initial, [])]
    while stack:
        state, line = stack.pop()
        if problem.is_goal(state):
            return line
        log({"expands": line, "waiting": [way for _, way in stack]})
        for move in problem.actions(state):
            stack.append((problem.result(state, move), [*line, move]))
    return None


def dfs_with_children_first(problem):
    stack, visited = [(problem.initial, [])], set()
    while stack:
        state, line = stack.pop()
        if problem.is_goal(state):
            return line
        visited.add(state)
        log({"expands": line, "waiting": [way for _, way in stack]})
        children = [(move, problem.result(state, move)) for move in problem.actions(state)]
        stack += [(child, [*line, move]) for move, child in children[::-1] if child not in visited]
    return None


FRONTIER = []


def dfs_with_a_global_stack(problem):
    FRONTIER[:], seen = [(problem.initial, [])], {problem.initial}
    while FRONTIER:
        state, line = FRONTIER.pop()
        if problem.is_goal(state):
            return line
        log({"expands": line, "waiting": [way for _, way in FRONTIER]})
        for move in problem.actions(state):
            if (child := problem.result(state, move)) not in seen:
                seen.add(child)
                FRONTIER.append((child, [*line, move]))
    return None


def dijkstra_without_lines(problem):
    start = problem.initial
    heap, best, ways = [(0, "", start)], {start: 0}, {}
    while heap:
        cost, way, state = heapq.heappop(heap)
        if state in ways:
            continue
        ways[state] = way
        if problem.is_goal(state):
            return problem.moves_in(way)
        log({"expands": way.split(), "waiting": [w.split() for _, w, _ in heap], "cost": cost})
        for move in problem.actions(state):
            child = problem.result(state, move)
            total = cost + problem.action_cost(state, move, child)
            if total < best.get(child, inf):
                best[child] = total
                heapq.heappush(heap, (total, f"{way} {move}", child))
    return None


class BookNode:
    def __init__(self, state, parent=None, action=None, cost=0):
        self.state, self.parent, self.action, self.cost = state, parent, action, cost
        self.way = f"{parent.way} {action}" if parent else ""

    def __lt__(self, other):
        return self.way < other.way


def expand(problem, node):
    for action in problem.actions(node.state):
        state = problem.result(node.state, action)
        yield BookNode(
            state, node, action, node.cost + problem.action_cost(node.state, action, state)
        )


class Heap:
    def __init__(self, key):
        self.key, self.items = key, []

    def add(self, node):
        heapq.heappush(self.items, (self.key(node), node))

    def pop(self):
        return heapq.heappop(self.items)[1]


def book_best_first(problem):
    frontier, reached = Heap(lambda node: node.cost), {problem.initial: 0}
    frontier.add(BookNode(problem.initial))
    while frontier.items:
        node = frontier.pop()
        if problem.is_goal(node.state):
            return node
        log({"expands": node.way.split(), "waiting": [n.way.split() for _, n in frontier.items]})
        for child in expand(problem, node):
            if child.cost < reached.get(child.state, inf):
                reached[child.state] = child.cost
                frontier.add(child)
    return None


@dataclass(order=True)
class Item:
    f: float
    state: object = field(compare=False)
    g: float = field(compare=False)
    line: list = field(compare=False)


def astar_that_never_reopens(problem, h=lambda state: len(str(state)) % 3):
    frontier, closed = [Item(0, problem.initial, 0, [])], set()
    while frontier:
        item = heapq.heappop(frontier)
        if problem.is_goal(item.state):
            return item.line
        if item.state not in closed:
            closed.add(item.state)
            log({"expands": item.line, "waiting": [each.line for each in frontier]})
            for move in problem.actions(item.state):
                child = problem.result(item.state, move)
                g = item.g + problem.action_cost(item.state, move, child)
                heapq.heappush(frontier, Item(g + h(child), child, g, [*item.line, move]))
    return None


Record = namedtuple("Record", "state cost line")


def dearest_first_from_a_set(problem):
    frontier, closed = {Record(problem.initial, 0, ())}, set()
    while frontier:
        frontier.remove(record := max(frontier, key=lambda each: (each.cost, str(each.line))))
        if problem.is_goal(record.state):
            return record.line
        closed.add(record.state)
        log({"expands": record.line, "waiting": [each.line for each in frontier]})
        for move in problem.actions(record.state):
            if (child := problem.result(record.state, move)) not in closed:
                frontier.add(Record(child, record.cost + 1, (*record.line, move)))
    return None


def beam(problem, width=2):
    layer = [(problem.initial, [])]
    for depth in range(5):
        children = []
        for place, (state, line) in enumerate(layer):
            if problem.is_goal(state):
                return line
            log({"expands": line, "depth": depth, "place": place})
            for move in problem.actions(state):
                children.append((problem.result(state, move), [*line, move]))
        layer = sorted(children, key=lambda entry: str(entry[0]))[:width]
        log({"let_go": [way for _, way in children if way not in [w for _, w in layer]]})
    return None


def deepening_with_a_stack(problem):
    for bound in range(1, 4):
        stack = [(problem.initial, [])]
        while stack:
            state, line = stack.pop()
            if problem.is_goal(state):
                return line
            if len(line) < bound:
                log({"expands": line, "waiting": [way for _, way in stack], "bound": bound})
                stack += [(problem.result(state, m), [*line, m]) for m in problem.actions(state)]
    return None


def recursive_dfs(problem):
    seen = set()

    def visit(state, way, depth):
        if problem.is_goal(state):
            return problem.moves_in(way)
        seen.add(state)
        log({"expands": way.split(), "at": way.split(), "depth": depth, "waiting": []})
        for move in problem.actions(state):
            if problem.result(state, move) not in seen:
                found = visit(problem.result(state, move), f"{way} {move}", depth + 1)
                if found is not None:
                    return found
        return None

    return visit(problem.initial, "", 0)


def recursive_deepening(problem):
    def limited(left, way, state):
        if problem.is_goal(state):
            return problem.moves_in(way)
        if left:
            log({"expands": way.split(), "at": way.split(), "left": left, "waiting": []})
            for index in range(len(problem.actions(state))):
                move = problem.actions(state)[index]
                found = limited(left - 1, f"{way} {move}", problem.result(state, move))
                if found is not None:
                    return found
        return None

    for bound in range(4):
        if (line := limited(bound, "", problem.initial)) is not None:
            return line
    return None


class IdaStar:
    def __call__(self, problem):
        self.problem, self.bound = problem, 0
        while self.bound < 9:
            self.next = inf
            if (line := self.search(problem.initial, 0, "")) is not None:
                return line
            self.bound = self.next
        return None

    def search(self, state, g, way):
        if g > self.bound:
            self.next = min(self.next, g)
            log({"at": way.split(), "g": g, "self.next": self.next})
            return None
        if self.problem.is_goal(state):
            return self.problem.moves_in(way)
        log({"expands": way.split(), "at": way.split(), "g": g, "self.bound": self.bound})
        for move in self.problem.actions(state):
            child = self.problem.result(state, move)
            cost = self.problem.action_cost(state, move, child)
            if (line := self.search(child, g + cost, f"{way} {move}")) is not None:
                return line
        return None


def walk_that_forgets_its_last_move(problem):
    state, line = problem.initial, []
    while not problem.is_goal(state) and len(line) < 6:
        log({"expands": list(line), "waiting": []})
        if not (moves := problem.actions(state)):
            return None
        line.append(moves[len(line) % len(moves)])
        state = problem.result(state, line[-1])
    return line[:-1]


def dfs_along_a_path(problem, path=None, way=""):
    path = path or [problem.initial]
    if problem.is_goal(path[-1]):
        return path
    log({"expands": way.split(), "at": way.split(), "waiting": []})
    for move in problem.actions(path[-1]):
        child = problem.result(path[-1], move)
        if child not in path and (
            found := dfs_along_a_path(problem, [*path, child], f"{way} {move}")
        ):
            return found
    return None


def deepening_with_one_path(problem):
    def descend(left, way):
        if problem.is_goal(path[-1]) or not left:
            return problem.is_goal(path[-1])
        log({"expands": way.split(), "at": way.split(), "left": left, "waiting": []})
        for move in problem.actions(path[-1]):
            path.append(problem.result(path[-1], move))
            if descend(left - 1, f"{way} {move}"):
                return True
            path.pop()
        return False

    path = [problem.initial]
    return path if any(descend(bound, "") for bound in range(4)) else None


def entries_within_entries(problem):
    heap, closed, made = [(0, 0, (problem.initial, [], 0))], set(), 0
    while heap:
        state, line, g = heapq.heappop(heap)[2]
        if problem.is_goal(state):
            return line, g
        if state not in closed:
            closed.add(state)
            log({"expands": line, "waiting": [entry[1] for _, _, entry in heap], "g": g})
            for move in problem.actions(state):
                child, made = problem.result(state, move), made + 1
                cost = g + problem.action_cost(state, move, child)
                heapq.heappush(heap, (cost, made, (child, [*line, move], cost)))
    return None


def beam_of_nodes(problem):
    layer = [BookNode(problem.initial)]
    for _ in range(4):
        children = []
        for node in layer:
            log({"expands": node.way.split()})
            children += expand(problem, node)
        layer = sorted(children)[:2]
        log({"let_go": [child.way.split() for child in children if child not in layer]})
    return


def children_of(problem, state, line):
    log({"expands": line})
    moves = problem.actions(state)
    return [(problem.result(state, move), [*line, move]) for move in moves]


def beam_in_one_line(problem):
    layer = [(problem.initial, [])]
    for _ in range(4):
        children = [child for state, line in layer for child in children_of(problem, state, line)]
        layer = sorted(children, key=lambda child: child[1])[-3:]
        log({"let_go": [line for state, line in children if (state, line) not in layer]})


def buckets_by_cost(problem):
    buckets, closed = {0: [(problem.initial, [])]}, set()
    while buckets:
        cost = min(buckets)
        state, line = buckets[cost].pop(0)
        if not buckets[cost]:
            del buckets[cost]
        if state not in closed:
            closed.add(state)
            log({"expands": line, "cost": cost})
            for move in problem.actions(state):
                child = problem.result(state, move)
                total = cost + problem.action_cost(state, move, child)
                buckets.setdefault(total, []).append((child, [*line, move]))


def layers_of_bare_states(problem):
    layer, ways = [problem.initial], {problem.initial: ""}
    while layer:
        following = []
        for state in layer:
            log({"expands": ways[state].split()})
            for move in problem.actions(state):
                if (child := problem.result(state, move)) not in ways:
                    ways[child] = f"{ways[state]} {move}"
                    following.append(child)
        layer = following
    return


SEARCHES = [
    *(dfs_along_a_path, deepening_with_one_path, entries_within_entries),
    *(buckets_by_cost, beam_of_nodes, beam_in_one_line, layers_of_bare_states),
    *(bfs_with_lines, bfs_that_marks_late, bfs_of_bare_states, bfs_with_a_queue_object),
    *(tree_dfs_that_circles, dfs_with_children_first, dfs_with_a_global_stack),
    *(dijkstra_without_lines, book_best_first, astar_that_never_reopens, dearest_first_from_a_set),
    *(beam, deepening_with_a_stack, recursive_dfs, recursive_deepening, IdaStar()),
    walk_that_forgets_its_last_move,
]
