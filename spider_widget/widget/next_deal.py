"""What the Game menu says about the next deal. Every way to a new deal obeys it."""

from __future__ import annotations

from typing import Final

from ..engine.deals import HIGHEST_KPAT_SEED, DealNumber
from ..engine.deck import STANDARD_DECKS
from ..engine.errors import SpiderError, one_of, switch
from ..engine.record import Record
from ..storage import deal_of_the_day
from .inbox import Json

_MOST_DIGITS: Final = 100


class NextDeal:
    """A choice stays until it is changed. What was never chosen is as in the game on the table."""

    def __init__(self) -> None:
        self._chosen: Json = {}

    def choose(self, choices: Json) -> None:
        if "suits" in choices:
            self._chosen["suits"] = one_of("suits", choices["suits"], STANDARD_DECKS)
        if "numbering" in choices:
            self._chosen["numbering"] = one_of("numbering", choices["numbering"], ("kpat", "pysol"))
        if "dealOnEmpty" in choices:
            self._chosen["dealOnEmpty"] = switch("the dealing rule", choices["dealOnEmpty"])
        if "seed" in choices:
            # Longer than any that is allowed, so that a long number is refused rather than cut.
            self._chosen["seed"] = str(choices["seed"]).strip()[: _MOST_DIGITS + 2]

    def view(self, playing: Record) -> Json:
        return {
            "suits": playing.suits if playing.suits in STANDARD_DECKS else 4,
            "numbering": playing.deal.numbering if playing.deal else "kpat",
            "dealOnEmpty": playing.history.root.position.deal_on_empty,
            "seed": "",
            **self._chosen,
        }

    def take(self, playing: Record) -> tuple[DealNumber, bool]:
        """The deal, and whether it was drawn at random. A typed number serves for one deal."""
        menu = self.view(playing)
        seed = _typed_seed(menu["seed"], menu["numbering"])
        self._chosen.pop("seed", None)
        return DealNumber.checked(menu["suits"], seed, menu["numbering"]), seed is None

    def of_the_day(self, playing: Record) -> DealNumber:
        return DealNumber(self.view(playing)["suits"], deal_of_the_day())

    def deal_on_empty(self, playing: Record) -> bool:
        return bool(self.view(playing)["dealOnEmpty"])


def _typed_seed(typed: str, numbering: str) -> int | None:
    if not typed:
        return None
    digits = typed.removeprefix("#")
    highest = HIGHEST_KPAT_SEED if numbering == "kpat" else 10**_MOST_DIGITS - 1
    if digits.isdecimal() and len(digits) <= _MOST_DIGITS and 1 <= int(digits) <= highest:
        return int(digits)
    allowed = f"from 1 to {highest}" if numbering == "kpat" else "from 1, of up to 100 digits"
    raise SpiderError(f"a deal number is a whole number {allowed}, not “{typed[:20]}”")
