"""Textual's key events as the keys that were pressed."""

from string import ascii_lowercase, digits
from typing import NamedTuple, cast

from textual import events
from textual._ansi_sequences import ANSI_SEQUENCES_KEYS
from textual.keys import Keys

# Keys as the foot of a screen names them, so that a click there can press them.
SHOWN_KEYS = {
    "Esc": "escape",
    "Enter": "enter",
    "Backspace": "backspace",
    "↓": "down",
    "↑↓": "down",
    "PgDn": "pagedown",
    "F2": "f2",
    "F3": "f3",
}


class Key(NamedTuple):
    name: str
    text: str = ""  # what it types, if anything
    time: float = 0.0  # when it left the keyboard, which may be well before it is handled


def keys_in(event: events.Key) -> list[Key]:
    """A terminal sends a quick Esc and then `x` as Alt+x: that is two keys."""
    text = (event.character or "").replace("\xa0", " ")  # as copied from the guide or a web page
    text = text if text.isprintable() else ""
    if event.key.startswith("alt+") and text:
        return [Key("escape", "", event.time), Key(text, text, event.time)]
    return [Key(event.key, text, event.time)]


class _Typed(NamedTuple):
    value: str  # all that Textual's parser reads of a key in its table


def keep_esc_apart_from_letters() -> None:
    """Teaches Textual's parser that Esc and a key right behind it are those two keys.

    It has no setting for this. Untaught, it reads Esc f as Ctrl+Right, drops the Esc before
    Enter, and turns it into ^ at the head of a long burst of typing.
    """
    table = cast(dict[str, object], ANSI_SEQUENCES_KEYS)
    for letter in ascii_lowercase + digits + " /?*":
        table[f"\x1b{letter}"] = (Keys.Escape, _Typed(letter))
    table["\x1b\r"] = (Keys.Escape, Keys.Enter)
