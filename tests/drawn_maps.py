"""Graphs and grids for the tests of maps."""

from random import Random

from textbook import MAP

from spider_widget import search

EXAM = {
    "S": {"A": 2, "B": 1, "G": 9},
    "A": {"C": 2, "D": 3},
    "B": {"D": 2, "E": 4},
    "C": {"G": 4},
    "D": {"G": 4},
}
EXAM_H = {"S": 6, "A": 0, "B": 6, "C": 4, "D": 1, "E": 10, "G": 0}
MAZE = "S..#....\n.#.#.##.\n.#..5.#.\n.####.#.\n...3...G"
NAMES = "ABCDEFHIJKLMNOPQRTUVWXYZ"


def exam_graph(seed):
    """6 to 12 nodes, each with an edge from one of the few before it, and half as many again."""
    random = Random(seed)
    names = ["S", *NAMES[: random.randint(4, 10)], "G"]
    edges = {name: {} for name in names}
    for later in [*range(1, len(names)), *random.sample(range(2, len(names)), len(names) // 2)]:
        edges[names[random.randrange(max(later - 4, 0), later)]][names[later]] = random.randint(
            1, 12
        )
    return search.Graph(edges, "S", "G")


def wild_graph(seed, with_places=False):
    """With loops, long names, unequal opposite edges, an h that is no use, and crowded places."""
    random = Random(seed)
    names = random.sample([*NAMES, *MAP], random.randint(2, 9))
    edges = {name: {} for name in names}
    for _ in range(2 * len(names)):
        source, target = random.choice(names), random.choice(names)
        edges[source][target] = cost = random.choice([1, 2, 3, 5, 2.5, 140])
        if random.random() < 0.4:
            edges[target][source] = random.choice([cost, 7])
    h = {name: random.randint(0, 9) for name in names}
    places = {name: (random.randrange(4), random.randrange(3)) for name in names}
    return search.Graph(edges, names[0], names[-1], h, places if with_places else None)


def random_grid(seed, rows=4, columns=5, signs=".....##3"):
    random = Random(seed)
    cells = [[random.choice(signs) for _ in range(columns)] for _ in range(rows)]
    cells[0][0], cells[-1][-1] = "S", "G"
    return search.Grid("\n".join(map("".join, cells)))
