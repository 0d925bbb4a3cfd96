import pytest

from tests.support import play, start


@pytest.fixture
def path(tmp_path):
    folder = tmp_path / "club"
    folder.mkdir()
    return folder / "game.umpire"


@pytest.fixture
def save(path):
    """A closed save with the notes 1 to 5, on the file's lines 3 to 7."""
    with start("eastwall", path=path) as session:
        play(session, *(f"note {number}" for number in range(1, 6)))
    return path
