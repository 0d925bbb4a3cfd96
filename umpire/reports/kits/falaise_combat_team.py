"""What the two kits can't supply between them: pieces for the units still in the pack."""

from collections.abc import Iterator

from umpire.reports.kits import Kit, Label, StatusCard
from umpire.reports.kits.combat_team import fresh_card
from umpire.rules.combat_team.forces import unit_card
from umpire.rules.falaise.scenario import Role, UnitCard
from umpire.rules.falaise_combat_team.state import FalaiseCombatTeam


def _undrawn(game: FalaiseCombatTeam, unseen: bool) -> list[UnitCard]:
    cards = game.pack_cards.values() if unseen else ()
    return [card for card in cards if card.id in game.pack and card.role is not Role.AIR_SUPPORT]


def status_cards(game: FalaiseCombatTeam, unseen: bool) -> Iterator[StatusCard]:
    for card in _undrawn(game, unseen):
        figures = unit_card(game.figures[card.id], card.bases)
        yield fresh_card(game, Label(card.id, card.name, card.side), "in the pack", figures)


def labels(game: FalaiseCombatTeam, unseen: bool) -> Iterator[Label]:
    for card in _undrawn(game, unseen):
        yield from (Label(f"{card.id}.{n + 1}", side=card.side) for n in range(card.bases))


KIT = Kit(status_cards=status_cards, labels=labels)
