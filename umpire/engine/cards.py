"""Piles of cards. There is no hidden order to leak, so the odds of a draw are exact."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction

from msgspec import Struct


class Pile(Struct):
    """A shuffled bag of card ids, on top of the cards that were put underneath in order."""

    bag: list[str] = []
    bottom: list[str] = []

    @classmethod
    def shuffled(cls, cards: Iterable[str]) -> Pile:
        return cls(bag=sorted(cards))

    def __len__(self) -> int:
        return len(self.bag) + len(self.bottom)

    def __contains__(self, card: str) -> bool:
        return card in self.bag or card in self.bottom

    @property
    def cards(self) -> list[str]:
        return self.bag + self.bottom

    @property
    def candidates(self) -> list[str]:
        """The cards that might come next, each as likely as the others."""
        return self.bag or self.bottom[:1]

    def odds(self) -> dict[str, Fraction]:
        copies = Counter(self.candidates)
        return {card: Fraction(n, len(self.candidates)) for card, n in copies.items()}

    def take(self, card: str) -> None:
        (self.bag if card in self.bag else self.bottom).remove(card)

    def shuffle_in(self, *cards: str) -> None:
        self.bag = sorted([*self.bag, *cards])

    def put_under(self, card: str) -> None:
        self.bottom.append(card)
