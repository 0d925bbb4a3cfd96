import pytest

from tests.support.falaise import in_move_one


@pytest.fixture
def session():
    return in_move_one()
