"""A stand-in for the page: it talks to a widget through the same traits, with no browser."""

import json
from itertools import count

from spider_widget import Position, SpiderWidget

# The ace can go back and forth for ever.
SHUTTLE = "ranks: 3\na: 3S 3S AS 2S AS\nb: 2S"
# Of its two moves, one wins and one loses.
KNIFE_EDGE = "ranks: 4\na: (3H) (2H) (AH) 3S\nb: 4H 4S AS 4H AH\nc: (2H) (3H) 2S"
LOSING_MOVE = "bc1"
# Either two can go on the three, and each turns a card.
TWO_PLANS = "ranks: 3\na: (AS) (3S) 2S\nb: (AS) 2S\nc: 3S"
# The hint turns a card. Two of the three that can come win, and the ace of hearts may lose.
ONE_BAD_CARD = "ranks: 3\na: (AS) (2H) 2S\nb: (AH) 3S\nc: 3H"
# A pile of three runs, with just enough room to move.
MIXED = "ranks: 4\na: (AH) 3S 2H AS\nb: 4H 3H 4S\nc:\nd: 2S"
# The ace on column a has a place of each kind.
CHOICES = "ranks: 4\na: (4S) (4H) (3H) AS\nb:\nc: AH 2H\nd: 3S 2S"

_clients = count()


class Page:
    def __init__(self, widget):
        self.widget, self.client = widget, f"page {next(_clients)}"
        if isinstance(widget, SpiderWidget):
            self.table, self.game = widget, widget.game
        self.n = self.attempt = 0
        self.messages = []
        send = widget._send
        widget._send = lambda message, buffers=None: (
            self.messages.append(json.dumps(message)),
            send(message, buffers),
        )

    @property
    def view(self):
        return self.widget.get_state("_view")["_view"]

    def event(self, kind, **details):
        self.n += 1
        return {"type": kind, "n": self.n, "seen": self.view["version"], **details}

    def post(self, *events, shown=True):
        self.attempt += 1
        outbox = {"client": self.client, "attempt": self.attempt, "events": list(events)}
        self.widget.set_state({"_outbox": {**outbox, "shown": shown}})
        return self.view["acks"][self.client]["replies"]

    def send(self, kind, **details):
        """Make one gesture and return the reply."""
        return self.post(self.event(kind, **details)).get(str(self.n), {})

    def move(self, source, target=None, count=1):
        column = "abcdefghij".index(source)
        faces = self.view["columns"][column]
        to = target and "abcdefghij".index(target)
        return self.send(
            "move", column=column, index=len(faces) - count, face=faces[-count], target=to
        )

    def think(self):
        """Tick for as long as the table asks for it; return what the coach then says."""
        while self.view["wake"] is not None:
            self.send("tick")
        return self.view["coach"]


def page_of(text=None, **options):
    if text:
        options["position"] = Position.from_text(text)
    return Page(SpiderWidget(**{"autosave": False, **options}))
