"""A student, who sees only the ink on a question and knows nothing of the package."""

import re
from fractions import Fraction
from itertools import count, pairwise
from math import dist, inf
from typing import NamedTuple

from printed_ink import Rect, numbers_in


def number(text):
    return float(text.replace("∞", "inf")) if "∞" in text else Fraction(text)


def marked(value):
    """A number as `answers` has it."""
    return str(value) if abs(value) == inf else float(value)


def nearest(texts, point):
    return min(texts, key=lambda each: dist((each.x, each.y - each.size / 3), point))


class GameNode(NamedTuple):
    name: str
    side: str | None
    worth: object
    children: list
    """Pairs of the text on an edge and a node."""
    boxes: list


def read_game(ink):
    is_sideways = "from top to bottom" in ink.words
    assert is_sideways or "from left to right" in ink.words

    def turned(x, y):
        return (y, x) if is_sideways else (x, y)

    edges = [(turned(*a), turned(*b)) for a, b in ink.lines(r"M[\d. ]+L[\d. ]+")]
    spots = {
        edge: turned(*(a + (b - a) * 2 / 3 for a, b in zip(*edge, strict=True))) for edge in edges
    }
    labels = {edge: nearest(ink.figure, spot) for edge, spot in spots.items()}
    labels = {e: t for e, t in labels.items() if dist((t.x, t.y - t.size / 3), spots[e]) < 1.5}
    # A node lies just after the end of its edge. The root has none.
    first = min((start for start, _ in edges), key=lambda point: point[1])
    tops = [(first[0], 0), *(end for _, end in edges)]

    def owner(point):
        level = max(along for _, along in tops if along <= point[1] + 1)
        return min((t for t in tops if abs(t[1] - level) < 1), key=lambda t: abs(t[0] - point[0]))

    def node(top):
        texts = [
            each
            for each in ink.figure
            if each not in labels.values() and owner(turned(each.x, each.y - each.size / 3)) == top
        ]
        texts = [each for each in texts if not each.is_board]
        below = sorted(
            (e for e in edges if owner((e[0][0], e[0][1] - 2)) == top), key=lambda e: e[1]
        )
        bold = [each for each in texts if each.is_bold]
        if not below:
            name = texts[0 if is_sideways else -1].text
            return GameNode(name, None, number(bold[0].text), [], [])
        sign = bold[0].text[0] if is_sideways else _symbol_round(ink, bold[0])
        side = re.search(rf"{sign} is (\w+)", ink.words)[1]
        children = [(labels[e].text if e in labels else "", node(e[1])) for e in below]
        middles = {f: turned((f.left + f.right) / 2, (f.top + f.bottom) / 2) for f in ink.frames}
        boxes = [
            frame
            for frame, middle in middles.items()
            if owner(middle) == top
            and min(each.y for each in ink.figure) - 30
            < frame.top
            < max(each.y for each in ink.figure)
            and not any(each.is_board and frame.holds(each.x, each.y) for each in ink.figure)
        ]
        return GameNode(bold[0].text.lstrip(sign), side, None, children, boxes)

    return node(tops[0])


def _symbol_round(ink, name):
    symbols = [(place(0, 0), data) for data, _, place in ink.paths if data.startswith("M0 0m")]
    _, data = min(symbols, key=lambda symbol: dist(symbol[0], (name.x, name.y)))
    return "○" if "a" in data else "△" if numbers_in(data)[3] < 0 else "▽"


def nodes_below(node):
    yield node
    for _, child in node.children:
        yield from nodes_below(child)


def solve_game(ink):
    root, found = read_game(ink), {"values": {}}
    window = re.search(r"starts with α = (\S+) and β = (\S+),", ink.words)
    if window:
        assert "if α ≥ β" in ink.words and "as they stand when the node returns" in ink.words
        found |= {"alpha": {}, "beta": {}, "cut": []}

    def value(node, alpha, beta):
        if not node.children:
            return node.worth, []
        seen = []
        for _, child in node.children:
            if window and alpha >= beta and seen:
                found["cut"].append(child.name)
                continue
            seen.append(value(child, alpha, beta)[0])
            if node.side == "MAX":
                alpha = max(alpha, seen[-1])
            elif node.side == "MIN":
                beta = min(beta, seen[-1])
        if node.side == "chance":
            odds = [number(edge.rpartition("p=")[2]) for edge, _ in node.children]
            worth = sum(p * each for p, each in zip(odds, seen, strict=True))
        else:
            worth = {"MAX": max, "MIN": min}[node.side](seen)
        found["values"][node.name] = marked(worth)
        if window:
            found["alpha"][node.name], found["beta"][node.name] = marked(alpha), marked(beta)
        return worth, seen

    worth, seen = value(root, *(map(number, window.groups()) if window else (-inf, inf)))
    best = root.children[seen.index(worth)][1].name if "first child of A" in ink.words else None
    return found | {"value": marked(worth), "best": best}


class Problem(NamedTuple):
    start: str
    goals: set
    h: dict
    successors: dict
    """For each state that lists them, pairs of a name and a cost."""


def read_problem(ink):
    if "A cell is named (row, column)" in ink.words:
        return _read_grid(ink)
    return _read_cards(ink) if "lists its successors" in ink.words else _read_graph(ink)


def _read_cards(ink):
    problem = Problem(re.search(r"Start at (.+?)\. Each", ink.words)[1], set(), {}, {})
    for frame in ink.frames:
        texts = [each for each in ink.figure if frame.holds(each.x, each.y)]
        if not (texts and texts[0].is_bold):
            continue
        name, rest = texts[0].text, " ".join(each.text for each in texts[1:])
        if rest.startswith("h="):
            problem.h[name] = number(texts[1].text[2:])
        if rest.endswith("goal"):
            problem.goals.add(name)
        elif "→" in rest:
            listed = [] if rest.endswith("→ none") else rest.partition("→ ")[2].split(", ")
            moves = (each.rstrip(")").partition(" (") for each in listed)
            problem.successors[name] = [(end, number(cost or "1")) for end, _, cost in moves]
    return problem


def _read_grid(ink):
    rules = [line[0] for line in ink.lines(r"M[\d. ]+[hv][\d.]+")]
    xs, ys = (sorted({point[axis] for point in rules}) for axis in (0, 1))
    across = [each for each in ink.figure if each.y < ys[0]]
    down = [each for each in ink.figure if each.x < xs[0]]
    walls = [line[0] for line in ink.lines(".*", fill="#666")]
    cells = {}
    for row, (top, bottom) in zip(down, pairwise(ys), strict=True):
        for column, (left, right) in zip(across, pairwise(xs), strict=True):
            if all(dist(wall, (left, top)) > 1 for wall in walls):
                inside = [
                    t.text for t in ink.figure if Rect(left, top, right, bottom).holds(t.x, t.y)
                ]
                cells[int(row.text), int(column.text)] = inside
    steps = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
    order = [
        steps[each] for each in re.search(r"in the order ([a-z, ]+)\.", ink.words)[1].split(", ")
    ]
    costs = {cell: next((int(t) for t in texts if t.isdigit()), 1) for cell, texts in cells.items()}
    return Problem(
        next(str(cell) for cell, texts in cells.items() if "S" in texts),
        {str(cell) for cell, texts in cells.items() if "G" in texts},
        {str(cell): number(t[2:]) for cell, texts in cells.items() for t in texts if "h=" in t},
        {
            str((r, c)): [(str(n), costs[n]) for a, b in order if (n := (r + a, c + b)) in cells]
            for r, c in cells
        },
    )


def _read_graph(ink):
    def outlines(radius):
        """Rounded boxes, from the start of the top side, its length and that of the next side."""
        pattern = rf"M([\d.]+) ([\d.]+)h([\d.]+)a{radius} [^v]+v([\d.]+)"
        for data, _, place in ink.paths:
            for x, y, wide, tall in (map(float, each) for each in re.findall(pattern, data)):
                yield Rect(*place(x - radius, y), *place(x + wide + radius, y + tall + 2 * radius))

    nodes, h = {}, {}
    for box in outlines(8):
        texts = [each for each in ink.figure if box.holds(each.x, each.y)]
        nodes[name := " ".join(each.text for each in texts if each.is_bold)] = box
        if not texts[-1].is_bold:
            h[name] = number(texts[-1].text[2:])

    def at(point):
        def gap(box):
            x, y = point
            return dist(point, (min(max(x, box.left), box.right), min(max(y, box.top), box.bottom)))

        return min(nodes, key=lambda name: gap(nodes[name]))

    def gap_to(road, text):
        points = [
            [p + (q - p) * share / 60 for p, q in zip(a, b, strict=True)]
            for a, b in pairwise(road)
            for share in range(61)
        ]
        return min(dist(point, (text.x, text.y - text.size / 3)) for point in points)

    roads = ink.lines(r"M[\d. ]+")
    tips = [head[1] for head in ink.lines(r"M[\d. ]+z", fill="#000")]
    loose = [t for t in ink.figure if not any(box.holds(t.x, t.y) for box in nodes.values())]
    costs = {min(range(len(roads)), key=lambda n: gap_to(roads[n], t)): t.text for t in loose}
    edges = {name: {} for name in nodes}
    for index, road in enumerate(roads):
        source, target, cost = at(road[0]), at(road[-1]), number(costs.get(index, "1"))
        edges[source][target] = cost
        if all(dist(tip, road[-1]) > 0.2 for tip in tips):
            edges[target][source] = cost
    if "in this order:" in ink.words:
        given = dict(each.text.split(" → ") for each in ink.texts if " → " in each.text)
        order = {
            name: given[name].split(", ") if name in given else list(edges[name]) for name in nodes
        }
    else:
        key = {"alphabetical": str.lower, "numerical": int}[
            re.search(r"come in (\w+)", ink.words)[1]
        ]
        order = {
            name: sorted(ends, key=key) if ends.keys() - {*list(ends)[:1]} else list(ends)
            for name, ends in edges.items()
        }
    return Problem(
        re.search(r"Start at (.+?);", ink.words)[1],
        {at(((box.left + box.right) / 2, (box.top + box.bottom) / 2)) for box in outlines(11)},
        h,
        {name: [(end, edges[name][end]) for end in order[name]] for name in nodes},
    )


class Waiting(NamedTuple):
    age: int
    path: list
    g: object


class StoppedError(Exception):
    pass


def solve_frontier(ink):
    """Each choice is made by a phrase of the instructions, and none by the search's name."""
    problem, says, ages = read_problem(ink), ink.words.__contains__, count()
    found = {"order": [], "path": None, "cost": None}
    stop = re.search(r"Stop rather than begin expansion number (\d+)", ink.words)
    assert says("when it is taken") or says("Test all nodes of a layer")
    assert says("keep repeated states") != says("Drop a child")

    def h(node):
        return problem.h[node.path[-1]]

    def price(node):
        return node.g if says("a lower g") else len(node.path) if says("a lower depth") else 0

    def children(node, reached, frontier):
        if stop and len(found["order"]) + 1 == int(stop[1]):
            raise StoppedError
        found["order"].append(node.path[-1])
        kept = []
        for name, cost in problem.successors[node.path[-1]]:
            child = Waiting(next(ages), [*node.path, name], node.g + cost)
            if says("Drop a child") and name in reached and reached[name] <= price(child):
                continue
            reached[name] = price(child)
            if says("any waiting node of that state is removed"):
                for nodes in frontier, kept:
                    nodes[:] = [each for each in nodes if each.path[-1] != name]
            kept.append(child)
        return kept

    def test(node):
        if node.path[-1] in problem.goals:
            found.update(path=node.path, cost=marked(node.g))
            raise StoppedError

    def rank(node):
        if says("lowest f = g + h, and of those the lowest h"):
            return node.g + h(node), h(node), node.age
        if says("with the lowest g;") or says("with the lowest h;"):
            return node.g if says("with the lowest g;") else h(node), node.age
        assert says("waited longest")
        return node.age

    def one_round(depth=inf, bound=inf):
        frontier, left = [Waiting(next(ages), [problem.start], 0)], []
        reached = {problem.start: price(frontier[0])}
        while frontier and (width := re.search(r"layer is the (\d+) of", ink.words)):
            for node in frontier:
                test(node)
            born = [child for node in frontier for child in children(node, reached, [])]
            frontier = sorted(born, key=lambda node: (h(node), node.age))[: int(width[1])]
        while frontier:
            frontier.remove(node := frontier[0] if says("is a stack") else min(frontier, key=rank))
            if bound < inf and node.g + h(node) > bound:
                left.append(node.g + h(node))
                continue
            test(node)
            if len(node.path) - 1 == depth:
                left.append(depth + 1)
            else:
                frontier[:0] = children(node, reached, frontier)
        return min(left, default=inf)

    try:
        if says("The first bound is h of the start"):
            found["bounds"], bound = [], problem.h[problem.start]
            while bound < inf:
                found["bounds"].append(marked(bound))
                bound = one_round(bound=bound)
        elif says("The depth limit is 0, then 1"):
            depth = 0
            while depth < inf:
                depth = one_round(depth=depth)
        else:
            one_round()
    except StoppedError:
        pass
    return found
