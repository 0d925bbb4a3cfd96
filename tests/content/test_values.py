from datetime import date
from fractions import Fraction

import pytest

from umpire.content.values import read_choice, read_date, read_number, read_words, read_yes_no
from umpire.engine.errors import AmbiguousError, MalformedError


@pytest.mark.parametrize(
    "typed", [70, 70.0, "70", " 70 % ", "70,0", "70.000", "+70", "070", '70"', "７０", "٧٠", "7e1"]
)
def test_a_figure_may_be_typed_in_any_usual_way(typed):
    assert read_number(typed, 0, 100, whole=True) == 70


@pytest.mark.parametrize("typed", [2.5, "2,5", "2½", "2 1/2", "5/2"])
def test_a_half_is_exact(typed):
    assert read_number(typed, whole=False) == Fraction(5, 2)


@pytest.mark.parametrize(
    "typed", ["5.5", 101, -1, "about 5", "3-4", "1/0", True, [5], float("nan")]
)
def test_a_wrong_figure_is_refused_with_the_range(typed):
    with pytest.raises(MalformedError, match="a whole number from 0 to 100"):
        read_number(typed, 0, 100, whole=True)


def test_a_separator_is_never_guessed_at_where_both_readings_fit():
    assert read_number("1,250", 0, 9999, whole=True) == 1250
    assert read_number("1,250", 0, 99, whole=False) == Fraction(5, 4)
    with pytest.raises(AmbiguousError, match="could be 1 or 1000"):
        read_number("1.000", 0, 9999, whole=True)


def test_words_are_forgiven_their_case_and_spacing():
    assert read_choice(" Brigade HQ ", ["hq", "brigade-hq"]) == "brigade-hq"
    assert read_choice(True, ["yes", "no"]) == "yes"
    assert [read_yes_no(each) for each in ("YES", "x", 1, "No", 0.0)] == [1, 1, 1, 0, 0]


def test_a_date_is_read_only_where_its_month_is_certain():
    assert read_date("22 June 1941") == read_date(date(1941, 6, 22)) == "1941-06-22"
    with pytest.raises(MalformedError, match="such as 1941-06-22"):
        read_date("01/02/1942")


def test_text_loses_its_control_characters_and_keeps_its_brackets():
    assert read_words("A[/]B\x1b \u202e\n\tC") == "A[/]B C"
