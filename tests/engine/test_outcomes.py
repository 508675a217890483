from collections import Counter
from fractions import Fraction

from hypothesis import given
from search_oracle import worlds

from spider_widget import Position

from support import positions, small_position, wander

read = Position.from_text


def ends(position):
    """The probability of each position in which every card that came up has been named."""
    found = Counter()
    for probability, outcome in position.outcomes():
        found.update({end: probability * share for end, share in ends(outcome).items()})
    return found or Counter({position: Fraction(1)})


def test_outcomes_agree_with_a_count_over_every_shuffle():
    kinds = Counter()
    for seed in range(400):
        start = wander(small_position(seed), seed % 4, seed)
        if start.unseen.total() > 5:
            continue
        shuffles = worlds(start)
        for move in start.legal_moves():
            counts = Counter(world.after(move).masked() for world in shuffles)
            turning = start.masked().after(move)
            assert ends(turning) == {end: Fraction(n, len(shuffles)) for end, n in counts.items()}
            if turning.outcomes():
                kinds["deal" if move.is_deal else "turn"] += 1
                kinds["set"] += any(end.sets != turning.sets for end in counts)
    assert min(kinds["deal"], kinds["turn"], kinds["set"]) >= 20


@given(positions())
def test_an_outcome_keeps_the_game_and_a_known_position_has_none(position):
    assert position.outcomes() == position.masked().outcomes() == []
    for move in position.legal_moves()[-3:]:
        turning = position.masked().after(move)
        outcomes = turning.outcomes()
        assert sum(probability for probability, _ in outcomes) == ("??" in repr(turning))
        for _, outcome in outcomes:
            assert outcome.deal_on_empty == position.deal_on_empty
            assert outcome.done[: len(turning.done)] == turning.done
            assert outcome.unseen.total() == turning.unseen.total() - 1


def test_the_leftmost_exposed_card_is_named_first():
    assert read("[ranks: 3 / deck: S / a: 3S ?? / b: ??]").outcomes() == [
        (Fraction(1, 2), read("[ranks: 3 / deck: S / a: 3S AS / b: ??]")),
        (Fraction(1, 2), read("[ranks: 3 / deck: S / a: 3S 2S / b: ??]")),
    ]
    covered = read("[ranks: 2 / deck: S H / a: 2S ?? 2H / b: ??]").outcomes()
    assert [repr(outcome.columns[1]) for _, outcome in covered] == ["(A♠,)", "(A♥,)"]
    assert covered[0][1].outcomes() == []


def test_face_down_cards_are_neither_used_nor_handed_on():
    one, other = (read(f"[ranks: 3 / deck: S / a: ({card}) 3S / b: ??]") for card in ("AS", "2S"))
    assert one.outcomes() == other.outcomes() == one.masked().outcomes()
    assert [outcome == outcome.masked() for _, outcome in one.outcomes()] == [True, True]
