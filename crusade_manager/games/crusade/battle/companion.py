"""What the two Crusade games share in the companion."""

from abc import abstractmethod
from collections.abc import Iterator
from functools import reduce
from typing import Any

from msgspec.structs import replace

from crusade_manager.battle.companion.cards import AMMO, DOWN, MOVED, OUT, Card, Mark, neutral_cards
from crusade_manager.battle.companion.rules import (
    Attack,
    Change,
    Companion,
    Reminder,
    Shortcut,
)
from crusade_manager.battle.picture import NEUTRAL
from crusade_manager.battle.setup import Setup
from crusade_manager.core.situations import Odds, PreparedRule, RuleResult, joined
from crusade_manager.core.words import counted
from crusade_manager.games.crusade.battle.context import HUNT, BattleContext, FigureType
from crusade_manager.games.crusade.battle.ruleset import Ruleset
from crusade_manager.games.crusade.designer.sight import COVERS

_JAM = Mark(AMMO, "Jam", "has a gun that is jammed or empty", "can fire again")
_OUT_OF_THE_GAME = ("killed", "knocked-out")
_HARMING_EVENTS = ("knocked-down", "knocked-back", "stunned", "wounded")


class CrusadeCompanion(Companion):
    """A game of Rules Crusade or Dice Crusade on a real table."""

    attacks = ("shoot", "melee", "mind-war")
    tests = ("unjam",)
    covers = {  # noqa: RUF012
        "": ("Open", {"cover": False, "cover_kind": "front"}),
        **{kind: (name, {"cover": True, "cover_kind": kind}) for kind, name in COVERS.items()},
    }
    asked_first = ("range",)
    unmarked = frozenset({"attacker-hit", "incursion-hits"})
    told_in_full = frozenset({"warp-spawn", "fail"})
    shortcuts_follow_odds = False

    def __init__(self, rules: Ruleset[Any], setup: Setup) -> None:
        context = BattleContext(rules, setup, {})
        cards = [
            replace(
                self._card(context.types[figure.profile_key]),
                id=figure.id,
                side=figure.side,
                unit=figure.unit,
                number=figure.number,
                name=figure.name,
            )
            for figure in context.starting_figures()
        ]
        for key in dict.fromkeys(context.horde):
            cards += neutral_cards(len(cards) + 1, self._card(context.types[key]))
        catalogue = reduce(joined, context.catalogues)
        super().__init__(setup, catalogue, cards, context.turns, setup.scenario == HUNT)

    def _card(self, kind: FigureType) -> Card:
        """The card of a neutral model of this type."""
        profile = kind.profile
        # Move comes last, since a narrow card leaves out its last values and no attack needs it.
        move, *values = kind.about.partition("\n")[0].split(", ")
        return Card(
            side=NEUTRAL,
            name=profile.name,
            detail=", ".join(dict.fromkeys(weapon.name for weapon in profile.weapons)),
            stats=" · ".join((*values, move)),
            points=kind.price,
            about="\n".join((kind.about, *kind.reminders)),
            profile=profile.full,
            marks=(MOVED, *([_JAM] if profile.guns else []), *self.injuries(profile.hits), OUT),
        )

    @abstractmethod
    def injuries(self, hits: int) -> Iterator[Mark]:
        """The marks for harm short of Out, on the card of a model with so many hits."""

    @abstractmethod
    def injured(self, attack: Attack, found: RuleResult) -> Iterator[Change]:
        """Those of the `injuries` that an attack's result leaves."""

    def offers(self, attack: Attack) -> bool:
        return attack.action != "unjam" or attack.attacker.has(AMMO)

    def obstacle(self, attack: Attack) -> str:
        figure = attack.attacker
        if attack.action == "shoot" and figure.has(AMMO) and len(figure.card.profile.ranged) == 1:
            return f"{figure.name} cannot shoot until its Jam mark is taken off."
        return ""

    def attack_reminders(self, attack: Attack) -> Iterator[Reminder]:
        figure = attack.attacker
        if attack.action == "shoot" and figure.has(AMMO) and not self.obstacle(attack):
            yield Reminder(f"One gun of {figure.name} is jammed or empty.", figure.id, "unjam")
        if figure.has(DOWN) and not attack.is_test:
            yield Reminder(f"{figure.name} has yet to get up.")

    def can_succeed(self, odds: Odds) -> bool:
        events = (event.key for event, _ in odds.also if not event.key.startswith("attacker"))
        return odds.harm() > 0 or any(key.endswith(_HARMING_EVENTS) for key in events)

    def changes(self, attack: Attack, found: RuleResult) -> Iterator[Change]:
        attacker, target, keys = attack.attacker.id, attack.target.id, {found.outcome, *found.also}
        if attack.action == "unjam":
            yield Change(attacker, AMMO, -1 if found.outcome == "cleared" else 0)
            return
        yield from self.injured(attack, found)
        for fate in _OUT_OF_THE_GAME:
            if keys & {fate, f"defender-{fate}"}:
                yield Change(target, OUT.key)
            if keys & {f"attacker-{fate}", "warp-spawn"}:
                yield Change(attacker, OUT.key)
        if attack.action == "shoot":
            jams = "fail" in keys and attack.values["fail"] in ("jam", "explode")
            effects = attack.values["effects"]
            if jams or (isinstance(effects, tuple) and "reload" in effects):
                yield Change(attacker, AMMO)

    def shortcuts(self, attack: Attack, rule: PreparedRule, odds: Odds | None) -> list[Shortcut]:
        """An attack's outcomes are given as the marks that they leave, on whoever may be hurt."""
        if attack.is_test:
            return super().shortcuts(attack, rule, odds)
        found = [Shortcut("none", "No harm", "It does no harm.")]
        hurt = [("target", attack.target, "")]
        if attack.action != "shoot":
            hurt.append(("attacker", attack.attacker, "Attacker: "))
        for role, figure, whose in hurt:
            for mark in (mark for mark in figure.card.marks if mark.harms):
                room = mark.most - figure.count(mark.key) - (1 if mark.fatal else 0)
                for count in range(1, room + 1):
                    label = counted(count, mark.noun) if mark.noun else mark.label
                    change = Change(figure.id, mark.key, count)
                    found.append(
                        Shortcut(f"{role}:{mark.key}:{count}", whose + label, "", (change,))
                    )
        return found
