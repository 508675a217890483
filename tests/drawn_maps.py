"""Graphs and grids for the tests of maps."""

from math import dist
from random import Random

from textbook import MAP, STRAIGHT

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
TOWNS = """Arad 91 492, Bucharest 400 327, Craiova 253 288, Drobeta 165 299, Eforie 562 293,
Fagaras 305 449, Giurgiu 375 270, Hirsova 534 350, Iasi 473 506, Lugoj 165 379, Mehadia 168 339,
Neamt 406 537, Oradea 131 571, Pitesti 320 368, Rimnicu 233 410, Sibiu 207 457, Timisoara 94 410,
Urziceni 456 350, Vaslui 509 444, Zerind 108 531"""
EAST = """Bucharest Urziceni 85 80, Urziceni Hirsova 98 151, Hirsova Eforie 86 161,
Urziceni Vaslui 142 199, Vaslui Iasi 92 226, Iasi Neamt 87 234"""


def romania(with_places):
    """All twenty towns of the book's map."""
    places = {town: (int(x), int(y)) for town, x, y in map(str.split, TOWNS.split(","))}
    roads, h = {town: dict(MAP.get(town, {})) for town in places}, dict(STRAIGHT)
    for one, other, cost, straight in map(str.split, EAST.split(",")):
        roads[one][other] = roads[other][one] = int(cost)
        h[other] = int(straight)
    return search.Graph(roads, "Arad", "Bucharest", h, places if with_places else None)


def road_graph(seed, with_places):
    """11 to 20 scattered towns, each with a road to one or two near ones."""
    random, names = Random(seed), NAMES[: 20 - seed % 10]
    places = {name: (random.random() * 100, random.random() * 100) for name in names}
    roads = {name: {} for name in names}
    for index, name in enumerate(names):
        nearest = sorted((dist(places[name], places[other]), other) for other in names[:index])
        for length, other in nearest[: 1 + index % 2]:
            roads[name][other] = roads[other][name] = int(length) + 1
    h = {name: int(dist(places[name], places[names[-1]])) for name in names}
    return search.Graph(roads, "A", names[-1], h, places if with_places else None)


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
