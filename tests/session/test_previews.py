"""Enter keeps what the preview worked out, which must be what it would have worked out itself."""

import random

import pytest

from tests.support import start
from tests.support.random_play import every_scenario, play_randomly


def story(session):
    return [(each.line, each.events, each.answers, each.spare) for each in session.history()]


@pytest.mark.parametrize("scenario", every_scenario())
def test_a_game_is_the_same_whether_or_not_its_lines_are_previewed(scenario):
    blind, previewed = start(scenario), start(scenario)
    for line in play_randomly(blind, random.Random(4), 60):
        previewed.preview(line)
        previewed.enter(line)
    assert previewed.state == blind.state
    assert story(previewed) == story(blind)


def test_a_preview_is_not_kept_once_the_game_has_moved_on():
    session = start("first-alamein")
    session.preview("set a1 ce 80")
    session.enter("set a2 ce 70")
    session.enter("set a1 ce 80")
    assert [session.game.unit_cards[unit].ce for unit in ("a1", "a2")] == [80, 70]
