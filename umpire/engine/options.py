"""Things that can be picked by id or by part of a name."""

import re
from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct

from umpire.engine.errors import AmbiguousError, MalformedError
from umpire.engine.text import did_you_mean, fold, listed

_MOST_NAMED = 6


class Option(Struct, frozen=True):
    id: str  # what is typed, and what the rules receive
    name: str = ""
    hint: str = ""  # shown in menus, never matched

    def __str__(self) -> str:
        return self.id if fold(self.name) in ("", fold(self.id)) else f"{self.id} {self.name}"


@lru_cache(maxsize=8192)
def _words(text: str) -> tuple[str, ...]:
    return tuple(re.findall(r"[^\W_]+", fold(text)))


def _starts_words(typed: tuple[str, ...], name: tuple[str, ...]) -> bool:
    """Whether each typed word starts a word of the name, in order."""
    rest = iter(name)
    return all(any(word.startswith(part) for word in rest) for part in typed)


def matching(text: str, options: Sequence[Option]) -> list[Option]:
    """The options that `text` could mean. An id beats a whole name, which beats a part."""
    folded, typed = fold(text), _words(text)
    if by_id := [option for option in options if fold(option.id) == folded]:
        return by_id
    if not typed or not any(letter.isalpha() for letter in text):
        return []  # a bare number is a figure or a die: 88 is not the 88mm
    return [o for o in options if typed in (_words(o.name), _words(o.id))] or [
        o for o in options if _starts_words(typed, _words(o.name) or _words(o.id))
    ]


def pick(text: str, options: Sequence[Option], noun: str) -> Option:
    match matching(text, options):
        case [only]:
            return only
        case []:
            raise MalformedError(f"There is no {noun} “{text}”.{_advice(text, options)}")
        case several:
            raise AmbiguousError(f"“{text}” could be {_some(several)}.")


def _advice(text: str, options: Sequence[Option]) -> str:
    if 0 < len(options) <= _MOST_NAMED:
        return f" Choose {listed((option.id for option in options), 'or')}."
    alike = [o.id for o in options if len(o.id) == len(text) > 1 and fold(o.id[0]) == fold(text[0])]
    if 0 < len(alike) <= _MOST_NAMED and text[-1].isdigit():
        return f" Did you mean {listed(alike, 'or')}?"
    words = [word for option in options for word in (option.id, *option.name.split())]
    return did_you_mean(text, words)


def _some(options: Sequence[Option]) -> str:
    names = [str(option) for option in options[:_MOST_NAMED]]
    if more := len(options) - len(names):
        names.append(f"{more} more")
    return listed(names, "or")
