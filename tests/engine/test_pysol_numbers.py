"""Deal numbers in the ways that PySolFC writes them."""

import pytest

from spider_widget import Game, SpiderError

# The 45th to 54th cards that pysol_cards 0.24 draws, at each end of the three ranges of its seeds.
FACE_UP = {
    100000: "KD 4S 8C 2S 3D 6H 4H KH 2H 3S",
    2**31 - 1: "KH 4H 4D QH 4S AD 3D 6H QS TS",
    2**31: "TC KH 9S AD 2S 5C 6C 4C 4D 7C",
    2**32 - 1: "4D JC AC 6H QS 2H 6C KS JS 2S",
    2**32: "KH 2C KC 2D 2S 6C 3S AH 4H KH",
    2**33 - 1: "3D QD 3S QC 5S 3H 2H 6C AS 7S",
}


def pysol(seed):
    return Game(4, seed, numbering="pysol")


@pytest.mark.parametrize("seed", FACE_UP)
def test_an_ms_number_deals_pysols_cards(seed):
    columns = pysol(f"ms{seed}").position.to_text().splitlines()[:10]
    assert " ".join(column.split()[-1] for column in columns) == FACE_UP[seed]


def test_ms_changes_the_deal_from_32000():
    assert pysol("ms31999").position == pysol(31999).position
    assert pysol("ms32000").position != pysol(32000).position


@pytest.mark.parametrize(
    "text", ["1234-5678", "12,345,678", "12.345.678", "1234_5678", "# 00000000000012345678\n"]
)
def test_what_parts_the_digits_is_passed_over(text):
    assert (pysol(text).seed, pysol(text).numbering) == (12345678, "pysol")


def test_an_ms_number_is_kept_by_a_save(tmp_path):
    pysol("MS100000").save(tmp_path / "game.json")
    game = Game.load(tmp_path / "game.json")
    assert "pysol deal ms100000" in repr(game)
    assert Game(4, game.seed, numbering=game.numbering).position == game.position


@pytest.mark.parametrize("text", ["ms100000", "1234-5678"])
def test_such_a_number_is_never_taken_for_one_of_kpats(text):
    with pytest.raises(SpiderError, match='add numbering="pysol"'):
        Game(seed=text)
