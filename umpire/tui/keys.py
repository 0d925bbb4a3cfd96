"""Textual's key events as the keys that were pressed."""

from typing import NamedTuple

from textual import events
from textual._ansi_sequences import ANSI_SEQUENCES_KEYS


class Key(NamedTuple):
    name: str
    text: str = ""  # what it types, if anything
    time: float = 0.0  # when it left the keyboard, which may be well before it is handled


def keys_in(event: events.Key) -> list[Key]:
    """A terminal sends a quick Esc and then `x` as Alt+x: that is two keys."""
    text = event.character if event.is_printable and event.character else ""
    if event.key.startswith("alt+") and text:
        return [Key("escape", "", event.time), Key(text, text, event.time)]
    return [Key(event.key, text, event.time)]


def keep_esc_apart_from_letters() -> None:
    """Textual reads Esc f and Esc b as Ctrl+Right and Ctrl+Left, and has no setting for it.

    Here they are "cancel, then fire" and "cancel, then blow".
    """
    if isinstance(ANSI_SEQUENCES_KEYS, dict):
        for sequence in ("\x1bf", "\x1bb"):
            ANSI_SEQUENCES_KEYS.pop(sequence, None)
