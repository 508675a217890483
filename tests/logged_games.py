"""Searches of a game as students write them, right and wrong. Each logs what it really does.

A log's `at` is the line to the node that the call is about, kept as text so that it can be no help
to the trace. The other entries are variables under their own names.
"""

from math import inf

from logged_searches import log


def minimax_of_lists(node, way="", is_max=True):
    log({"at": way.split()})
    if type(node) is not list:
        return node
    values = [minimax_of_lists(c, f"{way} {i}", not is_max) for i, c in enumerate(node)]
    best = max(values) if is_max else min(values)
    log({"at": way.split(), "best": best, "values": values})
    return best


def fail_soft(node, alpha=-inf, beta=inf, is_max=True, way=""):
    log({"at": way.split()})
    if not isinstance(node, list):
        return node
    best = -inf if is_max else inf
    for index, child in enumerate(node):
        value = fail_soft(child, alpha, beta, not is_max, f"{way} {index}")
        if is_max:
            best, alpha = max(best, value), max(alpha, value)
        else:
            best, beta = min(best, value), min(beta, value)
        log({"at": way.split(), "alpha": alpha, "beta": beta, "best": best})
        if alpha >= beta:
            break
    return best


def negamax_with_the_window_first(tree):
    def search(lo, hi, sign, way, node):
        log({"at": way.split()})
        if isinstance(node, int):
            return sign * node
        for index in range(len(node)):
            lo = max(lo, -search(-hi, -lo, -sign, f"{way} {index}", node[index]))
            log({"at": way.split(), "lo": lo, "hi": hi, "sign": sign})
            if lo >= hi:
                return hi
        return lo

    return search(-inf, inf, 1, "", tree)


def swapped_window(node, alpha=-inf, beta=inf, is_max=True, way=""):
    log({"at": way.split()})
    if not isinstance(node, list):
        return node
    for index, child in enumerate(node):
        value = swapped_window(child, beta, alpha, not is_max, f"{way} {index}")
        alpha, beta = (max(alpha, value), beta) if is_max else (alpha, min(beta, value))
        log({"at": way.split(), "alpha": alpha, "beta": beta})
        if beta <= alpha:
            break
    return value


def max_value(state, a=-inf, b=inf, way=""):
    log({"at": way.split()})
    if not isinstance(state, list):
        return state
    v = -inf
    for index, child in enumerate(state):
        v = max(v, min_value(child, a, b, f"{way} {index}"))
        log({"at": way.split(), "v": v, "a": a, "b": b})
        if v >= b:
            return v
        a = max(a, v)
    return v


def min_value(state, a, b, way):
    log({"at": way.split()})
    if not isinstance(state, list):
        return state
    v = inf
    for index, child in enumerate(state):
        v = min(v, max_value(child, a, b, f"{way} {index}"))
        log({"at": way.split(), "v": v, "a": a, "b": b})
        if v <= a:
            return v
        b = min(b, v)
    return v


def expected(node, chooses=True, way=""):
    log({"at": way.split()})
    if not isinstance(node, list):
        return node
    total, top = 0, -inf
    for index, child in enumerate(node):
        worth = expected(child, not chooses, f"{way} {index}")
        total, top = total + worth / len(node), max(top, worth)
        log({"at": way.split(), "total": total, "top": top})
    return top if chooses else total


def pairs_of_move_and_value(node, depth=0, way=""):
    log({"at": way.split()})
    if not isinstance(node, list):
        return None, node
    choice, worth = None, None
    for index, child in enumerate(node):
        _, value = pairs_of_move_and_value(child, depth + 1, f"{way} {index}")
        if worth is None or (value < worth if depth % 2 else value > worth):
            choice, worth = index, value
        log({"at": way.split(), "choice": choice, "worth": worth, "depth": depth})
    return choice, worth


def minimax(game):
    def value(state, way):
        log({"at": way.split()})
        if game.is_terminal(state):
            return game.utility(state, "MAX")
        pick = max if game.to_move(state) == "MAX" else min
        return pick(value(game.result(state, m), f"{way} {m}") for m in game.actions(state))

    return value(game.initial, "")


def negamax(game, state=None, alpha=-inf, beta=inf, way=""):
    state = game.initial if state is None else state
    if game.is_terminal(state):
        log({"at": way.split()})
        return game.utility(state, game.to_move(state))
    for move in game.actions(state):
        alpha = max(alpha, -negamax(game, game.result(state, move), -beta, -alpha, f"{way} {move}"))
        log({"at": way.split(), "alpha": alpha, "beta": beta})
        if alpha >= beta:
            break
    return alpha


def lowered_alpha(game):
    def search(state, α, β, way):
        log({"at": way.split()})
        if game.is_terminal(state):
            return game.utility(state, game.to_move(state))
        best = -inf
        for move in game.actions(state):
            worth = -search(game.result(state, move), -β, -α, f"{way} {move}")
            if worth > best:
                best = α = worth
            log({"at": way.split(), "α": α, "β": β, "best": best})
            if α >= β:
                break
        return best

    return search(game.initial, -inf, inf, "")


def reversed_cut_of_children_made_first(game):
    def prune(state, alpha, beta, way):
        log({"at": way.split()})
        if game.is_terminal(state):
            return game.utility(state, "MAX")
        is_max = game.to_move(state) == "MAX"
        for move, child in [(m, game.result(state, m)) for m in game.actions(state)]:
            worth = prune(child, alpha, beta, f"{way} {move}")
            alpha, beta = (max(alpha, worth), beta) if is_max else (alpha, min(beta, worth))
            log({"at": way.split(), "alpha": alpha, "beta": beta})
            if alpha <= beta:
                break
        return alpha if is_max else beta

    return prune(game.initial, -inf, inf, "")


def depth_first_in_the_arguments(game, evaluate=lambda state: 0):
    def value(depth, state, way):
        is_over = game.is_terminal(state)
        log({"at": way.split()})
        if is_over or not depth:
            return game.utility(state, "MAX") if is_over else evaluate(state)
        best = None
        for move in reversed(game.actions(state)):
            worth = value(depth - 1, game.result(state, move), f"{way} {move}")
            is_better = best is None or (worth > best) == (game.to_move(state) == "MAX")
            best = worth if is_better else best
            log({"at": way.split(), "depth": depth, "best": best})
        return best

    return value(2, game.initial, "")


class SharedBest:
    def think(self, game, state=None, way=""):
        state = game.initial if state is None else state
        if game.is_terminal(state):
            log({"at": way.split()})
            return game.utility(state, game.to_move(state))
        self.top = -inf
        for move in game.actions(state):
            worth = -self.think(game, game.result(state, move), f"{way} {move}")
            self.top = max(self.top, worth)
            log({"at": way.split(), "self.top": self.top, "worth": worth})
        return self.top


def with_a_table(game):
    table = {}

    def value(state, way):
        is_over = game.is_terminal(state)
        log({"at": way.split()})
        if state not in table:
            moves = [] if is_over else game.actions(state)
            values = [-value(game.result(state, m), f"{way} {m}") for m in moves]
            best = max(values) if values else game.utility(state, game.to_move(state))
            table[state] = best
            log({"at": way.split(), **({"best": best} if values else {})})
        return table[state]

    return value(game.initial, "")


def only_a_move(game):
    def worth(state, plies, way):
        if game.is_terminal(state):
            log({"at": way.split()})
            return game.utility(state, "MAX") * (10 - plies)
        pick = max if game.to_move(state) == "MAX" else min
        log({"at": way.split(), "plies": plies})
        return pick(
            worth(game.result(state, m), plies + 1, f"{way} {m}") for m in game.actions(state)
        )

    start = game.initial
    return max(game.actions(start), key=lambda m: worth(game.result(start, m), 1, f"{m}"))


ON_LISTS = [
    *(minimax_of_lists, fail_soft, negamax_with_the_window_first, swapped_window),
    *(max_value, expected, pairs_of_move_and_value),
]
ON_GAMES = [
    *(minimax, negamax, lowered_alpha, reversed_cut_of_children_made_first),
    *(depth_first_in_the_arguments, SharedBest().think, with_a_table, only_a_move),
]
