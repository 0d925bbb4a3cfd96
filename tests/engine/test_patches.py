import json

from hypothesis import given
from hypothesis import strategies as st

from umpire.engine.codec import plain, typed
from umpire.engine.game import Game
from umpire.engine.patches import Patch, applies, difference, difference_between, patched, reverse

values = st.recursive(
    st.none() | st.integers(2, 5) | st.sampled_from("xy"),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from("abcd"), inner),
    max_leaves=12,
)


@given(values, values)
def test_a_stored_patch_leads_there_and_back_without_touching_either_state(old, new):
    before = json.dumps([old, new])
    patch = typed(plain(difference(old, new)), Patch)
    assert patched(old, patch) == new
    assert patched(new, reverse(patch)) == old
    assert json.dumps([old, new]) == before


settings = st.dictionaries(st.sampled_from("abcd"), values)


@given(settings, settings, st.lists(st.sampled_from("xy")))
def test_the_quick_difference_between_games_leads_there_and_back(old_rules, new_rules, notes):
    old = Game(title="Before", sides=["x"], house_rules=old_rules)
    new = Game(title="After", sides=["x"], house_rules=new_rules, notes=notes)
    patch = difference_between(old, new)
    assert patched(plain(old), patch) == plain(new)
    assert patched(plain(new), reverse(patch)) == plain(old)


def test_taking_back_a_removal_restores_the_order_of_a_dict():
    old, new = {"a": 1, "b": 2, "c": 3}, {"a": 1, "c": 3}
    assert list(patched(new, reverse(difference(old, new)))) == ["a", "b", "c"]


def test_a_patch_holds_only_what_changed():
    old = {"pack": list(range(1000)), "turn": 1}
    new = {"pack": [n for n in range(1000) if n != 500], "turn": 2}
    assert plain(difference(old, new)) == [[["pack"], [500], [], 500], [["turn"], 1, 2, None]]


def test_a_patch_applies_only_to_the_values_that_it_replaces():
    patch = difference({"cell": {"x": 1}}, {"cell": {"x": 2}})
    assert applies({"cell": {"x": 1}, "other": 0}, patch)
    assert not applies({"cell": {"x": 3}}, patch)
    assert not applies({}, patch)
