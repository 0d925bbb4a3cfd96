import pytest

from tests.support import start
from umpire.desk import Desk
from umpire.engine.errors import MalformedError

CALCULATORS = [topic.lookup for topic in Desk().topics() if topic.system != "Charts"]


@pytest.mark.parametrize("lookup", CALCULATORS, ids=lambda lookup: lookup.topic)
def test_every_calculator_answers_its_own_example(lookup):
    finding = Desk().look_up(f"{lookup.topic} {lookup.example}")
    assert finding.headline
    assert finding.data
    assert all(0 <= bar.p <= 1 for bar in finding.bars)


def test_no_two_calculators_share_a_topic():
    topics = [topic.lookup.topic for topic in Desk().topics()]
    assert len(topics) == len(set(topics))


def test_units_of_the_open_game_stand_in_for_figures():
    session = start("first-alamein")
    desk = Desk(session.system, session.game)
    assert desk.look_up("fire a3 k1 30").data == desk.look_up("fire 49 3 30 12").data
    with pytest.raises(MalformedError, match="no unit “k9”"):
        desk.look_up("fire a3 k9 30")


def test_the_search_finds_a_rule_by_any_form_of_a_word_and_says_its_source():
    found = Desk().search("camouflaging spotted")
    assert {rule.system for rule in found} == {"Combat Team"}
    assert "printed" in {rule.source for rule in found}


def test_the_search_covers_every_system():
    desk = Desk()
    for system in desk.systems():
        for rule in list(system.rules.values())[::10]:
            assert rule.text in [
                found.text for found in desk.search(rule.text[:40].rpartition(" ")[0])
            ]
