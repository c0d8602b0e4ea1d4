"""The marks that a companion's cards share with an assault's page, read from and put on either."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from crusade_manager.battle.companion.cards import OUT, Figure, Marked
from crusade_manager.battle.companion.orders import (
    BRING_IN,
    MARK,
    MARK_UNSEEN,
    TAKE_OFF,
    UNMARK,
    UNMARK_UNSEEN,
)
from crusade_manager.battle.companion.state import State
from crusade_manager.battle.orders import Order
from crusade_manager.battle.setup import Setup
from crusade_manager.games.asc.assault.state import CurrentBattle
from crusade_manager.games.asc.battle.companion import FATE, PSI, HiveShipCompanion
from crusade_manager.games.asc.battle.state import TYRANIDS

Counts = Mapping[tuple[str, str], int]
"""How many of each mark: by a model's id and the mark's key, or by a counter and `_ON_TABLE`."""
_ON_TABLE = "on-table"
_SHARED = (FATE, PSI, OUT.key)


class PageMarks:
    """One battle's losses, spent points, revealed blips and reinforcements, as `Counts`."""

    def __init__(self, setup: Setup) -> None:
        companion = HiveShipCompanion(setup)
        self._cards = [(card, companion.model_of(card.id)) for card in companion.cards.values()]
        self._sides = {card.group: card.side for card, _ in self._cards if card.group}

    def on_page(self, battle: CurrentBattle) -> Counts:
        counts = {}
        for group, side in self._sides.items():
            came = battle.revealed if side == TYRANIDS else battle.result.arrived
            counts[group, _ON_TABLE] = int(group in came)
        for _, model in self._cards:
            now = battle.result.conditions.get(model.id, model.condition)
            counts[model.id, FATE] = now.fate_spent - model.condition.fate_spent
            counts[model.id, PSI] = now.psi_spent - model.condition.psi_spent
            counts[model.id, OUT.key] = int(now.lost)
        return counts

    def on_cards(self, state: State) -> Counts:
        counts = {(group, _ON_TABLE): int(group in state.groups) for group in self._sides}
        for card, model in self._cards:
            figure = Figure(card, state.marked.get(card.id, Marked()))
            counts |= {(model.id, key): figure.count(key) for key in _SHARED}
        return counts

    def page_with(self, battle: CurrentBattle, counts: Counts) -> CurrentBattle:
        """The page with these marks in place of its own. Its artifacts and effects stay."""
        shown = [group for group in self._sides if counts[group, _ON_TABLE]]
        # A blip may have come, and still be face down.
        came = [c for c in battle.result.arrived if c in shown or self._sides.get(c) == TYRANIDS]
        came += (c for c in shown if battle.forces[c] == "reinforcement" and c not in came)
        revealed = [c for c in battle.revealed if c in shown]
        revealed += (c for c in shown if self._sides[c] == TYRANIDS and c not in revealed)
        conditions = {}
        for card, model in self._cards:
            was = model.condition
            now = replace(
                battle.result.conditions.get(model.id, was),
                lost=bool(counts[model.id, OUT.key]),
                fate_spent=was.fate_spent + counts[model.id, FATE],
                psi_spent=was.psi_spent + counts[model.id, PSI],
            )
            fights = battle.forces.get(card.group) != "reinforcement" or card.group in came
            if fights and now != was:
                conditions[model.id] = now
        result = replace(battle.result, conditions=conditions, arrived=tuple(came))
        return replace(battle, result=result, revealed=tuple(revealed))

    def orders_for(self, state: State, counts: Counts) -> Iterator[Order]:
        """The orders that leave the cards with these marks. A face-down blip's are not told."""
        for group in self._sides:
            if bool(counts[group, _ON_TABLE]) != (group in state.groups):
                yield Order(TAKE_OFF if group in state.groups else BRING_IN, option=group)
        now = self.on_cards(state)
        for card, model in self._cards:
            is_seen = not card.group or counts[card.group, _ON_TABLE]
            add, remove = (MARK, UNMARK) if is_seen else (MARK_UNSEEN, UNMARK_UNSEEN)
            for mark in (mark for mark in card.marks if mark.key in _SHARED):
                more = min(counts[model.id, mark.key], mark.most) - now[model.id, mark.key]
                for _ in range(abs(more)):
                    yield Order(add if more > 0 else remove, 0, card.id, option=mark.key)
