import pytest

from tests.support.falaise_combat_team import in_battle


@pytest.fixture
def session():
    return in_battle()
