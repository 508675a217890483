"""Small problems and games that are not Spider, and ways to read a picture of their trees."""

from math import inf
from xml.etree import ElementTree

from spider_widget.draw.trees.tree import (
    Code,
    Entry,
    Lazy,
    Mark,
    NodeKind,
    Question,
    Step,
    Tree,
    TreeNode,
    Variable,
)

# Russell and Norvig's two-ply game.
TEXTBOOK = [[3, 12, 8], [2, 4, 6], [14, 5, 2]]
ROADS = {
    "Arad": {"Zerind": 75, "Sibiu": 140, "Timisoara": 118},
    "Sibiu": {"Fagaras": 99, "Rimnicu Vilcea": 80},
    "Rimnicu Vilcea": {"Pitesti": 97},
    "Fagaras": {"Bucharest": 211},
    "Pitesti": {"Bucharest": 101},
}
TO_GO = {"Arad": 366, "Zerind": 374, "Sibiu": 253, "Timisoara": 329, "Fagaras": 176}
TO_GO |= {"Rimnicu Vilcea": 193, "Pitesti": 100, "Bucharest": 0}


class Romania:
    initial = "Arad"

    def actions(self, town):
        return list(ROADS.get(town, ()))

    def result(self, town, road):
        return road

    def action_cost(self, town, road, other):
        return ROADS[town][other]

    def is_goal(self, town):
        return town == "Bucharest"

    def h(self, node):
        return TO_GO[node.state]


class Hostile:
    """A state whose picture of itself tries to run a script."""

    def _repr_svg_(self):
        script = "<script>top.hasRun = true</script>"
        shape = '<rect width="8" height="4" fill="#f0f"/>'
        return f'<svg width="8" height="4" onload="top.hasRun = true">{script}{shape}</svg>'


def elements_of(picture, tag):
    return [e for e in ElementTree.fromstring(picture).iter() if e.tag.endswith("}" + tag)]


def texts_in(picture):
    return [element.text for element in elements_of(picture, "text")]


def crowded_trace(steps=60, lines=60, question_at=()):
    """A trace at the limits of what is drawn: the textbook's tree with six labels on each inner
    node, and a function of long lines with 15 variables. Its first and last steps have no code,
    and every tenth is in a function that has no source."""
    nodes = [TreeNode(state="A", kind=NodeKind.MAX)]
    for name, leaves in zip("BCD", TEXTBOOK, strict=True):
        parent = len(nodes)
        nodes += [
            TreeNode(0, state=name, kind=NodeKind.MIN),
            *(TreeNode(parent, "", n) for n in leaves),
        ]
    for index, node in enumerate(nodes):
        labels = {"alpha": -inf, "beta": 4, "depth": 2}
        inner = {"best": 3, "value": 1 / 3} if node.kind is not NodeKind.PLAIN else {}
        node.changes = [
            (0, Mark.UNVISITED),
            (index + 1, Mark.PRUNED if index == 8 else Mark.EXPANDED),
        ]
        node.label_changes = [(index + 1, labels), (index + 2, labels | inner | {"returns": 3})]
    source = ["def walk(problem):"] + [
        f"{'    ' * (1 + n % 4)}line_{n + 1} = '<b>&amp;</b>'" + " + something" * (n % 7)
        for n in range(1, lines)
    ]
    queue = [Entry(f"('{node.state}', [1, 2])", index) for index, node in enumerate(nodes)]

    def step_at(step):
        variables = [
            Variable("frontier", "deque of 13", queue, is_changed=step % 2 == 0),
            Variable("reached", "set of 2", [Entry("<i>"), Entry("'B'", 1)]),
            *(Variable(f"name_{n}", str(step * n), is_changed=n == step % 13) for n in range(13)),
        ]
        code = Code("walk", source, step % lines, variables, depth=2)
        if step % 10 == 0:
            code = Code("<lambda>", [], 0, variables[2:4]) if 0 < step < steps else None
        question = Question("Which node is next?", 1, "It is B.") if step in question_at else None
        return Step(f"Line {step % lines + 1} has run.", step % 13, question=question, code=code)

    return Tree(nodes, "walk", steps=Lazy(steps + 1, step_at), has_own_labels=True)
