"""Play on a table in the page, as a person would."""

import time
from contextlib import contextmanager

from playwright.sync_api import expect

LETTERS = "abcdefghij"
IMPORT = "import spider_widget as spider\n"


def open_table(notebook, arguments="suits=2, seed=1", *, before=""):
    """Run a cell that makes `table` and `game`, and shows the table."""
    code = f"{IMPORT}{before}\ntable = spider.SpiderWidget({arguments})\ngame = table.game\ntable"
    return Board(notebook.run(code))


def from_text(text):
    """The arguments for a table that starts from a typed position."""
    return f"position=spider.Position.from_text({text!r})"


class Board:
    def __init__(self, output, show=True):
        self.page = output.page
        self.root = output.locator(".sw-table")
        self.banner = self.root.locator(".sw-banner")
        self.stock = self.root.locator(".sw-stock")
        self.panel = self.root.get_by_role("dialog")
        self.settle()
        if show:
            self.show()

    def show(self):
        self.root.evaluate("(root) => root.scrollIntoView({block: 'center'})")

    def settle(self):
        """Wait until Python has answered every gesture."""
        expect(self.root).to_have_attribute("data-settled", "true")

    def button(self, name):
        return self.root.get_by_role("button", name=name, exact=True).first

    def figure(self, name):
        return self.root.locator(f".sw-{name} dd")

    def expect_moves(self, count):
        expect(self.figure("moves")).to_have_text(str(count))
        self.settle()

    def cards(self, column):
        return self.root.locator(f'[data-place^="{LETTERS.index(column)}:"]')

    def card(self, column, count=1):
        """The card that heads the last `count` of a column."""
        index = self.cards(column).count() - count
        return self.root.locator(f'[data-place="{LETTERS.index(column)}:{index}"]')

    def columns(self):
        """The faces drawn in each column, buried card first."""
        return self.root.evaluate(
            """(root) => {
                const columns = [...root.querySelectorAll(".sw-slot")].map(() => []);
                for (const {dataset} of root.querySelectorAll("[data-place]")) {
                    const [column, index] = dataset.place.split(":");
                    columns[column][index] = dataset.face;
                }
                return columns;
            }"""
        )

    def point(self, column, count=1):
        """A point in the strip that shows of a card, or in the place of an empty column."""
        return self.root.evaluate(
            """(root, [column, count]) => {
                const size = root.querySelectorAll(`[data-place^="${column}:"]`).length;
                const card = root.querySelector(`[data-place="${column}:${size - count}"]`);
                const slot = root.querySelectorAll(".sw-slot")[column];
                const {x, y, width} = (card ?? slot).getBoundingClientRect();
                return [x + width / 2, y + 6];
            }""",
            [LETTERS.index(column), count],
        )

    def click(self, column, count=1):
        self.page.mouse.click(*self.point(column, count))

    def lift(self, source, target, count=1):
        """Drag cards over a column and keep hold of them."""
        start, end = self.point(source, count), self.point(target)
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end)

    def drag(self, source, target, count=1):
        self.lift(source, target, count)
        self.page.mouse.up()

    def touch(self, *strokes):
        """Make each stroke, a list of points, with a finger. They follow 50 ms apart."""
        session, start = self.page.context.new_cdp_session(self.page), time.time()
        for number, (first, *rest) in enumerate(strokes):
            steps = [("Start", [first]), *(("Move", [point]) for point in rest), ("End", [])]
            for kind, points in steps:
                event = {"type": f"touch{kind}", "timestamp": start + number * 0.05}
                touches = [{"x": x, "y": y} for x, y in points]
                session.send("Input.dispatchTouchEvent", {**event, "touchPoints": touches})
        session.detach()

    def pen(self, *points):
        """Make one stroke with a pen."""
        session = self.page.context.new_cdp_session(self.page)
        pen = {"pointerType": "pen", "button": "left", "clickCount": 1}
        moves = [("Moved", point) for point in points[1:]]
        for kind, (x, y) in ("Pressed", points[0]), *moves, ("Released", points[-1]):
            event = {"type": f"mouse{kind}", "x": x, "y": y, "buttons": int(kind != "Released")}
            session.send("Input.dispatchMouseEvent", {**pen, **event})
        session.detach()

    @contextmanager
    def animations(self, frozen=False):
        """Collect the names of the animations that start; if `frozen`, none of them ends."""
        spy = self.root.evaluate_handle(
            """(root, frozen) => {
                const spy = {started: [], animate: Element.prototype.animate};
                Element.prototype.animate = function (...args) {
                    const animation = spy.animate.apply(this, args);
                    if (root.contains(this)) spy.started.push(animation.id);
                    if (frozen) animation.pause();
                    return animation;
                };
                return spy;
            }""",
            frozen,
        )
        started = []
        try:
            yield started
        finally:
            started += spy.evaluate(
                "({started, animate}) => { Element.prototype.animate = animate; return started; }"
            )

    def press(self, *keys):
        self.root.focus()
        for key in keys:
            self.page.keyboard.press(key)

    def switch(self, name):
        """Flip a switch in the Game menu."""
        self.button("Game").click()
        self.panel.get_by_role("switch", name=name).click()
        self.button("Close").click()

    def choose(self, name):
        """Press a button in the Game menu."""
        self.button("Game").click()
        self.button(name).click()
