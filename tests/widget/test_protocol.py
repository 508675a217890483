"""Holds what Python sends to the page to the types of the two protocols in js/src.

The test here boils samples down to their shape, and keeps that in js/src/samples.ts, where
`npm run check` compares it with the types. Numbers and free text are left out, so the file changes
only when the protocol does. A new field needs a sample here in which it is not null or empty.
"""

import json
import re
from itertools import groupby
from pathlib import Path

from spider_widget import Explorer, Game, Position, search
from spider_widget.draw.trees.tree import (
    Code,
    Entry,
    Question,
    Step,
    Tree,
    TreeNode,
    Variable,
    Waiting,
)
from spider_widget.game import session_of
from widget.page import KNIFE_EDGE, LOSING_MOVE, MIXED, ONE_BAD_CARD, TWO_PLANS, Page, page_of

from drawn import Hostile

SOURCE = Path(__file__).parents[2] / "js" / "src"
TEMPLATE = """\
// Written by tests/widget/test_protocol.py: the shape of what Python sends.
import type * as explorer from "./explorer/protocol";
import type * as table from "./table/protocol";

export const views = %s satisfies table.View[];

export const replies = %s satisfies table.Reply[];

// Every field of a reply is optional, so the line above would not notice one that is never sent.
type NeverSent = Exclude<keyof table.Reply, keyof (typeof replies)[number]>;
export const neverSent: Record<NeverSent, never> = {};

export const explorers = %s satisfies Omit<explorer.Traits, "_outbox">[];
"""
# The strings that a type names, such as "stuck", are part of the shape.
LITERALS = {
    word
    for path in (SOURCE / "explorer" / "protocol.ts", *SOURCE.glob("table/protocol/*.ts"))
    for word in re.findall(r'(?:[:=|]) "(\w+)"', path.read_text(encoding="utf-8"))
}


class Recorder(Page):
    """A page that keeps every view and reply."""

    def __init__(self, widget):
        super().__init__(widget)
        self.client, self.views, self.replies = "page", [], []

    def post(self, *events):
        replies = super().post(*events)
        super().post()  # so that the view no longer holds the replies
        self.views.append(self.view)
        self.replies += replies.values()
        return replies

    def run(self, *kinds):
        for kind in kinds:
            self.send(kind)
            self.think()
        return self


def recorder(text=None, **options):
    return Recorder(page_of(text, **options).table)


def table_pages(data_home):
    data_home.write_text("not a folder", encoding="utf-8")
    yield recorder(seed=2, autosave=True).run("deal")
    data_home.unlink()

    analysed = page_of(suits=4, seed=1, autosave=True)
    analysed.send("deal")
    analysed.game.report()
    yield recorder(seed=1, autosave=True).run(
        "games", "deal", "games", "statistics", "download", "undo"
    )
    yield recorder("ranks: 3\na: 3S\nb: 3S\nstock: 2S 2S | AS AS").run("hint")

    hinted = recorder(TWO_PLANS)
    hinted.send("option", name="instantHints", on=True)
    yield hinted.run("hint")
    yield recorder(ONE_BAD_CARD).run("hint")

    lost = recorder(KNIFE_EDGE)
    lost.send("option", name="verdict", on=True)
    lost.think()
    lost.game.move(LOSING_MOVE)
    yield lost.run("review", "rescue")

    taught = recorder(KNIFE_EDGE)
    for name in "odds", "tutor":
        taught.send("option", name=name, on=True)
    taught.game.move(LOSING_MOVE)
    taught.run("report").send("mistake", index=0)
    yield taught
    yield recorder(seed=1).run("deal", "report")

    yield recorder(seed=1).run("practise", "answer")

    branched = recorder(MIXED)
    branched.game.move("ac1")
    branched.game.undo()
    branched.game.move("dc1")
    branched.game.history.root.comment = "A comment"
    branched.send("list", start=0, count=9, branches=9)
    yield branched

    won = recorder("ranks: 3\na: 3S 2S\nb: AS")
    won.move("b", "a")
    yield won
    yield recorder("ranks: 3\na: 2S AS 3S\nb: 2S AS 3S").run("hint")  # stuck


def review_pages():
    unlucky = recorder(suits=4, seed=1)  # a good plan meets a bad card, and the solver moves
    unlucky.game.play("ie bd ch id ae ha deal ba ic ig dc dc ed bh be id fc fj fa cf fh")
    session_of(unlucky.game).move("deal", by_solver=True)
    yield unlucky.run("report")
    hasty, small = recorder(suits=2, seed=3), recorder(KNIFE_EDGE + "\ndone: S")
    for page, moves in (hasty, "deal deal"), (small, LOSING_MOVE):
        page.game.play(moves)
        page.run("report").send("mistake", index=0)
        for at in 0, page.view["coach"]["comparison"]["better"]["end"]:
            page.send("look", plan="better", at=at)
        page.send("retry", index=0)
        yield page


def previewing_page():
    page = Recorder(page_of("ranks: 3\na: (AS) (2S) (3S) 3H 2H\nb: AH").widget)
    Page(Explorer(page.game.analyse(), table=page.table)).send("send", pane=0, key=1)
    page.send("tick")
    return page


def explorer_states():
    node = TreeNode(state=Hostile(), label_changes=[(0, {"value": 1})])
    frontier, question = [Waiting(0, "root", {"g": 0})], Question("Cut?", 0, "Yes.", is_cut=True)
    code = Code("f", ["def f():"], 0, [Variable("n", "1"), Variable("todo", "", [Entry("S", 0)])])
    step = Step("Start.", 0, {}, frontier, 1, [0], question=question, code=code)
    told = Tree([node], steps=[step], has_own_labels=True)
    trap = Position.from_text("ranks: 3\na: 3S AS\nb: 3H AH\nc: 2H 2S")
    game, names = Game(position=trap), [*Explorer._PUBLISHED, "step", "predict", "show"]
    for tree in search.astar(search.Problem(trap)), search.state_graph(trap), game, told:
        for max_nodes in 3, 100:
            page = Recorder(Explorer(tree, max_nodes=max_nodes))
            page.send("fold", pane=0, key=0 if max_nodes == 3 else 1)
            game.play("ac")  # an explorer of the game now wants a tick
            game.undo()
            yield page.widget.get_state(names)
    page = Recorder(Explorer(Game(position=Position.from_text(TWO_PLANS)).analyse()))
    page.send("unfold", pane=0, key=2)
    yield page.widget.get_state(names)
    for show in "map", "tree", "both":
        page = Recorder(Explorer(search.astar(search.Grid("S.#\n.2G")), predict=True, show=show))
        page.send("answer", step=0, given=0, isPlace=True)
        yield page.widget.get_state(names)


def form(value):
    """Values of one form can be merged. The text also puts the forms in a fixed order."""
    match value:
        case dict():
            return f"dict {sorted(value)}"
        case tuple():
            return f"tuple {len(value)}"
        case list():
            return "list"
    return json.dumps(blank(value))


def blank(value):
    match value:
        case bool():
            return True
        case int() | float():
            return 0
        case str() if value not in LITERALS:
            return ""
    return value


def shapes(values, path):
    """A few values that between them show every form that `values` have, at every depth."""
    assert any(value is not None for value in values), f"no sample shows what {path} holds"
    found = []
    for _, group in groupby(sorted(values, key=form), key=form):
        alike = list(group)
        match first := alike[0]:
            case dict():
                names = sorted(first)
                found += [dict(zip(names, row, strict=True)) for row in rows(alike, names, path)]
            case tuple():
                found += rows(alike, range(len(first)), path)
            case list():
                found.append(shapes([item for items in alike for item in items], f"{path}[]"))
            case _:
                found.append(blank(first))
    return found


def rows(values, fields, path):
    """Rows of a value for each field, as many as it takes to show every shape of each."""
    columns = [shapes([value[field] for value in values], f"{path}.{field}") for field in fields]
    count = max(map(len, columns), default=1)
    return [[column[row % len(column)] for column in columns] for row in range(count)]


def listing(values, name):
    return "[\n" + "".join(f"  {json.dumps(shape)},\n" for shape in shapes(values, name)) + "]"


def test_the_samples_that_typescript_checks_are_up_to_date(data_home):
    pages = [*table_pages(data_home), *review_pages(), previewing_page()]
    fresh = TEMPLATE % (
        listing([view for page in pages for view in page.views], "view"),
        listing([reply for page in pages for reply in page.replies], "reply"),
        listing(list(explorer_states()), "explorer"),
    )
    path = SOURCE / "samples.ts"
    is_up_to_date = path.read_text(encoding="utf-8") == fresh
    if not is_up_to_date:
        path.write_text(fresh, encoding="utf-8")
    assert is_up_to_date, "js/src/samples.ts is now rewritten: run `npm run check` and commit it"
