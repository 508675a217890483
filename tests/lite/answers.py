"""Print hints, odds and solutions as one line of JSON, for two Pythons to be compared.

No search here is limited by time, so the speed of a Python makes no difference.
"""

import json
import sys

import numpy as np

import spider_widget as spider
from spider_widget.batch.layers import Trail
from spider_widget.batch.stacks import Stacks

HINTS_IN_A_GAME = 12
DEALS = [(1, 1), (1, 2), (1, 3), (2, 1), (4, 1)]  # only one suit has the lookahead
MANY = 600_000  # shifted by 12 bits, a number this large no longer fits in 32
# The widest beam searches here.
LATE = """[suits: 4 / a: 4C KH / b: JC QC / c: 7S 9C / d: KD QH JH TH 9H 8H 8C
/ e: KC KD QD JD TD 9D 8D 7D 6D 5H 4S 3S QS JS TS 9S 5D / f: 3H 2H AS 4D 3D 2D AD 6C
/ g: 7C QC JC TC 9C 8C 7C 6C 5C 4C 3C 2C AC 8S
/ h: (??) (??) (??) 5C 4D 3D 2S AH KS QH JH TD 9D 8D 7H 6H 5S 4H 3H 2H AH TH
/ i: 9H 8H 7H 6H QD JD KC
/ j: (??) (??) (??) (??) KS QS JS TS 9S 8S 7S 6S 5S 4S 3C 2C AS 5H 4H 3S 2D AD TC]"""


def hints(suits, seed):
    game, found = spider.Game(suits=suits, seed=seed), []
    while len(found) < HINTS_IN_A_GAME and (hint := game.hint()):
        found.append([*map(str, hint.moves), hint.reason, round(hint.chance, 9)])
        game.play(hint)
    return found


def solution(suits, seed, **options):
    found = spider.solve(spider.Game(suits=suits, seed=seed).position, **options)
    return [str(found.verdict), found.nodes, *map(str, found.moves)]


def line_from_a_long_trail():
    trail = Trail()
    last = trail.extend(np.zeros(MANY, np.int64), None)[-1:]
    [number] = trail.extend(last, np.array([[0], [1], [2], [3]]))
    return [*map(str, trail.line_to(int(number)))]


def push_among_many_stacks():
    columns = spider.Game(suits=1, seed=1).position.columns
    stacks = Stacks(len(columns), 13)
    stacks._allocate(MANY)
    tops = stacks.lay_out(columns)[:, 0]
    return stacks.below[stacks.push(tops, np.full(len(tops), 13), 1)].tolist()


def answers():
    found = {"long trail": line_from_a_long_trail(), "many stacks": push_among_many_stacks()}
    for suits, seed in DEALS:
        found[f"hints: {suits} suits, deal {seed}"] = hints(suits, seed)
    late = spider.hints(spider.Position.from_text(LATE))
    found["hints after the last deal"] = [[str(hint), round(hint.chance, 9)] for hint in late]
    for suits in 1, 2, 4:
        found[f"solution: {suits} suits"] = solution(suits, 1, nodes=300_000)
    found["short solution"] = solution(1, 2, nodes=60_000, shorten=True)
    return found


if __name__ == "__main__":
    print(json.dumps({"bits": sys.maxsize.bit_length() + 1, "answers": answers()}))
