from fractions import Fraction

import icepool
import pytest

from umpire.engine.cards import Pile
from umpire.engine.dice import D6, D10, D100, Die, Roll, at_most, lot
from umpire.engine.errors import MalformedError


@pytest.mark.parametrize(
    ("die", "typed", "face"),
    [(D10, "0", 10), (D10, "10", 10), (D100, "00", 100), (D100, "100", 100), (D100, "02", 2)],
)
def test_faces_are_read_as_the_dice_show_them(die, typed, face):
    assert die.read(typed) == face


@pytest.mark.parametrize(
    ("die", "typed"),
    [(D6, "7"), (D6, "0"), (D100, "101"), (D100, "0"), (Die(6, 2), "1"), (D6, "²"), (D6, "-1")],
)
def test_a_face_that_the_die_lacks_is_refused(die, typed):
    with pytest.raises(MalformedError, match=f"A {die} shows"):
        die.read(typed)


def test_the_odds_of_two_dice_agree_with_icepool():
    oracle = (2 @ icepool.d6).map(lambda total: total // 3)
    odds = Roll(Die(6, 2), lambda total: total // 3).odds()
    assert odds == {outcome: oracle.probability(outcome) for outcome in oracle.outcomes()}


def test_bands_name_each_run_of_faces():
    bands = at_most(D10, 2, "stopped", "safe").bands()
    assert [(band.faces, band.meaning, band.p) for band in bands] == [
        ("1-2", "stopped", Fraction(1, 5)),
        ("3-10", "safe", Fraction(4, 5)),
    ]


def test_the_apps_picks_never_change_between_releases():
    # A save stores a seed and a count, so these are part of the format.
    assert [lot(1, "dice", count, 100) for count in range(5)] == [42, 26, 56, 80, 14]


def test_cards_put_under_a_pile_come_last_and_in_order():
    pile = Pile.shuffled(["b", "a", "a"])
    pile.put_under("z")
    pile.put_under("y")
    assert pile.odds() == {"a": Fraction(2, 3), "b": Fraction(1, 3)}
    for card in "aab":
        pile.take(card)
    assert pile.odds() == {"z": 1}
