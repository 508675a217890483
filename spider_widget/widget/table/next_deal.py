"""What the Game menu says about the next game. Every way to a new deal obeys it."""

from __future__ import annotations

from ...common.errors import SpiderError, one_of, switch
from ...engine.deals import HIGHEST_KPAT_SEED, MOST_DIGITS, DealNumber, read_pysol_number
from ...engine.deck import STANDARD_DECKS
from ...engine.record import Record
from ...storage import deal_of_the_day
from ..link.inbox import Json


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
            self._chosen["seed"] = str(choices["seed"]).strip()[: MOST_DIGITS + 10]

    def view(self, playing: Record) -> Json:
        return {
            "suits": playing.suits if playing.suits in STANDARD_DECKS else 4,
            "numbering": playing.deal.program if playing.deal else "kpat",
            "dealOnEmpty": playing.history.root.position.deal_on_empty,
            "seed": "",
            **self._chosen,
        }

    def take(self, playing: Record) -> tuple[DealNumber, bool]:
        """The deal, and whether it was drawn at random. A typed number serves for one deal."""
        menu = self.view(playing)
        try:
            seed = _typed_seed(menu["seed"], menu["numbering"])
            deal = DealNumber.checked(menu["suits"], seed, menu["numbering"])
        except SpiderError as error:
            where = "correct or clear the deal number in the Game menu"
            raise SpiderError(f"{where}: {error}") from None
        self._chosen.pop("seed", None)
        return deal, seed is None

    def of_the_day(self, playing: Record) -> DealNumber:
        return DealNumber(self.view(playing)["suits"], deal_of_the_day())

    def deal_on_empty(self, playing: Record) -> bool:
        return bool(self.view(playing)["dealOnEmpty"])


def _typed_seed(typed: str, numbering: str) -> int | str | None:
    if not typed:
        return None
    written = read_pysol_number(typed)
    if numbering == "pysol":
        if written and written[0] >= 1:
            return typed
        allowed = f"from 1, of up to {MOST_DIGITS} digits"
    else:
        digits = typed.removeprefix("#").strip()
        if digits.isdecimal() and 1 <= int(digits) <= HIGHEST_KPAT_SEED:
            return int(digits)
        allowed = f"from 1 to {HIGHEST_KPAT_SEED}"
    advice = ". For a number from PySolFC, choose “as in PySol”" * bool(
        numbering == "kpat" and written and written[0] >= 1
    )
    raise SpiderError(f"it must be a whole number {allowed}, not “{typed[:20]}”{advice}")
