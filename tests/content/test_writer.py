import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.content.samples import written
from umpire.content.loading import read_scenario_file
from umpire.content.scenarios import list_scenarios, load_scenario
from umpire.content.shapes import scenario_shape
from umpire.content.writer import scenario_toml
from umpire.engine.text import clean

SHIPPED = [pytest.param(each.path, id=each.name) for each in list_scenarios() if each.shipped]


@pytest.mark.parametrize("path", SHIPPED)
def test_a_scenario_is_written_as_one_file_that_reads_back_the_same(tmp_path, path):
    scenario, data = read_scenario_file(path)
    text = scenario_toml(data)
    assert tomllib.loads(text) == data
    assert load_scenario(written(tmp_path, "copy.toml", text)) == scenario


@pytest.mark.parametrize("path", SHIPPED)
def test_every_house_rule_can_be_written_and_read_back(tmp_path, path):
    _, data = read_scenario_file(path)
    rules = scenario_shape(data["system"]).fields["house_rules"].fields
    data["house_rules"] = {name: shape.default for name, shape in rules.items()}
    copy = load_scenario(written(tmp_path, "copy.toml", scenario_toml(data)))
    assert copy.house_rules == data["house_rules"]


@given(st.text(st.characters() | st.sampled_from("\"\\' #"), max_size=60), st.integers(1, 8))
def test_any_text_survives_being_written(text, times):
    words = clean(text * times)
    data = {"system": "combat-team", "about": words, "briefings": {words: words}}
    data["units"] = [{"name": words}]
    assert tomllib.loads(scenario_toml(data)) == data
