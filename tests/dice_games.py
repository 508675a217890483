"""Trees and games with chance, and their values by plain recursion."""

from collections import namedtuple
from fractions import Fraction
from itertools import combinations_with_replacement
from random import Random

FIGURE = [((0.5, [2, 4]), (0.5, [7, 4])), ((0.5, [6, 0]), (0.5, [5, -2]))]

State = namedtuple("State", "to_move line chance")


def random_odds(random):
    weights = [random.randint(1, 4), *(random.randint(0, 4) for _ in range(random.randint(0, 2)))]
    random.shuffle(weights)
    return [Fraction(weight, sum(weights)) for weight in weights]


def chance_lists(random, depth, number=Fraction):
    """Any kind of node may follow any other, and some lines end early."""

    def child():
        goes_on = depth > 1 and random.random() < 0.85
        return chance_lists(random, depth - 1, number) if goes_on else random.randint(-9, 9)

    if random.random() < 0.4:
        return tuple((number(odds), child()) for odds in random_odds(random))
    return [child() for _ in range(random.randint(1, 3))]


def list_value(tree, is_max=True, depth=-1, evaluate=None):
    if not isinstance(tree, list | tuple):
        return tree
    if not depth:
        return evaluate(tree)
    if isinstance(tree, tuple):
        return sum(p * list_value(child, is_max, depth - 1, evaluate) for p, child in tree)
    values = [list_value(child, not is_max, depth - 1, evaluate) for child in tree]
    return max(values) if is_max else min(values)


class RandomDice:
    """Lots decide all: who moves next, whether a die is cast, and where the game ends."""

    def __init__(self, seed, chance="cast", length=6):
        self.seed, self.length = seed, length
        self.odds = dict(zip("xyz", random_odds(Random(seed)), strict=False))
        self.initial = State(Random(seed).choice("AB"), "", chance)

    def lots(self, line, question):
        return Random(f"{self.seed} {line} {question}")

    def to_move(self, state):
        return state.to_move

    def actions(self, state):
        return list("abc"[: self.lots(state.line, "moves").randint(1, 3)])

    def result(self, state, move):
        return State(self.lots(state.line + move, "side").choice("AB"), state.line + move, None)

    def chances(self, state):
        return list(self.odds) if self.lots(state.line, "die").random() < 0.8 else []

    def outcome(self, state, chance):
        return State(state.to_move, state.line + chance, chance)

    def probability(self, chance):
        return self.odds[chance]

    def is_terminal(self, state):
        return len(state.line) >= self.lots(state.line, "end").randint(2, self.length)

    def utility(self, state, player):
        return self.lots(state.line, "worth").randint(-9, 9) * (1 if player == "A" else -1)


class Race:
    """Two dice, as in the book's backgammon: go on by one of them, and be the first at the goal.

    An outcome takes the place of the last, and nothing can be asked of a state without one.
    """

    def __init__(self, goal=7, chance=(1, 2), faces=3):
        self.goal, self.faces, self.initial = goal, faces, State(0, (0, 0), chance)

    def to_move(self, state):
        return state.to_move

    def actions(self, state):
        return sorted(set(state.chance))

    def result(self, state, step):
        places = list(state.line)
        places[state.to_move] += step
        if places[0] == places[1]:  # it jumps over the other piece
            places[state.to_move] += 1
        return State(1 - state.to_move, tuple(places), None)

    def chances(self, state):
        return list(combinations_with_replacement(range(1, self.faces + 1), 2))

    def outcome(self, state, chance):
        return state._replace(chance=chance)

    def probability(self, chance):
        return (1 if chance[0] == chance[1] else 2) / self.faces**2

    def is_terminal(self, state):
        return max(state.line) >= self.goal

    def utility(self, state, player):
        return 1 if state.line[player] >= self.goal else -1


def game_value(game, depth=-1, evaluate=None, other=min):
    player = game.to_move(game.initial)

    def value(state, may_roll, depth):
        if game.is_terminal(state):
            return game.utility(state, player)
        if not depth:
            return evaluate(state)
        if may_roll and (rolls := game.chances(state)):
            total = 0
            for roll in rolls:
                total += game.probability(roll) * value(game.outcome(state, roll), False, depth - 1)
            return total
        values = [value(game.result(state, move), True, depth - 1) for move in game.actions(state)]
        return max(values) if game.to_move(state) == player else other(values)

    return value(game.initial, game.initial.chance is None, depth)
