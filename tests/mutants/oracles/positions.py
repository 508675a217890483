"""The oracles of the exercises on positions and heuristics."""

from collections import Counter
from itertools import permutations, product
from math import inf

from spider_widget import Game, Position, search

from .common import is_close, oracle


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
