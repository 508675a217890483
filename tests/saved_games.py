"""Games with a rich history, and saves of them, for the tests of records and storage."""

import random
from itertools import chain, groupby

from spider_widget import Game, Position
from spider_widget.advice.review.decision import Decision
from spider_widget.advice.review.grades import Grade
from spider_widget.advice.review.report import Report
from spider_widget.engine.cards import KING
from spider_widget.game import session_of

SHUTTLE = Position.from_text("ranks: 3\na: AS 3S 2S\nb: AH 2H 3H")
# Texts that a careless format would trim, cut, run or take for something else.
COMMENTS = "", " ", "007", "null", '"}], \\', "a\r\nb\n", "\0<b>&amp;", "K♠ 🂡 \u2028é\ufeff"

_SUITS = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}
_RANKS = "? ace two three four five six seven eight nine ten jack queen king"


def meander(game, steps, seed):
    """Play, undo, jump about, comment, review and ask for help at random."""
    chooser, session = random.Random(seed), session_of(game)
    for _ in range(steps):
        lot, moves = chooser.random(), game.legal_moves()
        if lot < 0.1:
            game.goto(chooser.choice(list(game.history)))
        elif lot < 0.15:
            session.count_help(chooser.choice(["hints", "solves"]))
        elif lot < 0.2:
            chooser.choice(list(game.history)).comment = chooser.choice(COMMENTS)
        elif lot < 0.23:
            session.set_reviewed(chooser.choice([None, *game.history]))
        elif lot < 0.35 and game.moves:
            game.undo()
        elif moves:
            session.move(chooser.choice(moves), by_solver=lot > 0.9)
    return game


def report_of(game, loss, kind=None):
    """A made-up report of one decision, for the last move. With a kind, it is a mistake."""
    node = game.history.current
    decision = Decision(node.parent or node, game.moves[-1:], None, 1.0, loss, 0.0, None)
    if kind:
        decision = decision._replace(grade=Grade.BLUNDER, blamed=node, kind=kind)
    return Report([decision], 1.0, 1.0 - loss)


def facts(game):
    """Everything that a save must keep, but the clock."""
    record = session_of(game).record
    tree, number = record.history, record.history.number
    nodes = [
        (
            *(node.move, node.position, node.comment, node.by_solver),
            *(node in tree.joined, node is tree.reviewed, node is tree.win),
            *map(number, node.children),
        )
        for node in tree
    ]
    redo = [number(tree.redo[node]) if node in tree.redo else None for node in tree]
    line = list(map(number, tree.line))
    counts = record.undos, record.hints, record.solves, game.score, game.suits
    return nodes, redo, line, number(tree.current), counts, record.deal, record.id


def kpat_save(suits, seed, moves, current=None, lift="at once", states=None):
    """A game in KPat's format. `lift` is when a full run leaves: "at once" or "next state".

    `states` picks the states that are written, as if the player had been too quick for others.
    """
    start = Game(suits, seed).position
    cards = list(chain(*start.columns, *start.stock))
    ids = iter(range(len(cards)))
    piles = {f"stack{n}": [next(ids) for _ in column] for n, column in enumerate(start.columns)}
    piles |= {f"redeals{n}": [next(ids) for _ in row][::-1] for n, row in enumerate(start.stock)}
    columns = list(piles.values())[:10]
    face_up = set()
    layouts = []

    def take_state():
        face_up.update(column[-1] for column in columns if column)
        layouts.append(
            {c: (name, i, c in face_up) for name, pile in piles.items() for i, c in enumerate(pile)}
        )

    take_state()
    position = start
    for move in moves:
        if move.is_deal:
            for column in columns:
                column.append(piles[f"redeals{5 - len(position.stock)}"].pop())
        else:
            columns[move.target] += columns[move.source][-move.count :]
            del columns[move.source][-move.count :]
        position = position.after(move)
        for column, expected in zip(columns, position.columns, strict=True):
            if len(column) > len(expected):
                if lift == "next state":
                    take_state()
                piles[f"legs{len(piles) - 15}"] = column[-KING:]
                del column[-KING:]
        take_state()

    xml, last = [], {}
    for number in states or range(len(layouts)):
        layout = layouts[number]
        xml.append('<state current="true">' if number == current else "<state>")
        changed = [card for card in layout if layout[card] != last.get(card)]
        for name, group in groupby(changed, key=lambda card, layout=layout: layout[card][0]):
            moved = list(group)
            xml.append(f'<move pile="{name}" position="{layout[moved[0]][1]}">')
            for c in moved:
                turn = f' turn="face-{"up" if layout[c][2] else "down"}"'
                xml.append(
                    f'<card id="{c + 1:07}" suit="{_SUITS[cards[c].suit]}" '
                    f'rank="{_RANKS.split()[cards[c].rank]}"'
                    f"{'' if c in last and last[c][2] == layout[c][2] else turn}/>"
                )
            xml.append("</move>")
        xml.append("</state>")
        last = layout
    head = f'<kpat-game game-type="spider" game-type-options="{suits}" deal-number="{seed}">'
    return "\n".join(['<?xml version="1.0" encoding="UTF-8"?>', head, *xml, "</kpat-game>"])
