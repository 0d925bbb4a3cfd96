from tests.support import start
from tests.support.terminal import UMPIRE, Terminal


def test_the_display_follows_the_app_in_another_process_and_outlives_it(tmp_path):
    save = tmp_path / "club.umpire"
    start("first-alamein", path=save).close()
    with Terminal(*UMPIRE, "display", save) as room:
        with Terminal(*UMPIRE, "play", save) as umpire:
            umpire.wait_for("Recap")
            room.wait_for("Axis 20 : 25 Allies")
            umpire.send("take onsol\n")
            room.wait_for("Axis 30 : 15 Allies")
            umpire.send("u\n")
            room.wait_for("Axis 20 : 25 Allies")
        with Terminal(*UMPIRE, "play", save) as umpire:  # the first was killed
            umpire.wait_for("Recap")
            umpire.send("note Back again\n")
            room.wait_for("Back again")
        written = save.read_bytes()
        room.send("next\nu\n\x11")
        assert room.wait_for_exit() == 0
    assert save.read_bytes() == written
