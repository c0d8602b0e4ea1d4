"""In the Emperor's Name in the companion: its cards, its marks and its reminders."""

from collections.abc import Iterator, Sequence
from functools import reduce

from msgspec.structs import replace

from crusade_manager.battle.companion.cards import (
    DOWN,
    HIT,
    MOVED,
    OUT,
    Card,
    Figure,
    Mark,
    neutral_cards,
)
from crusade_manager.battle.companion.rules import Attack, Change, Companion, Reminder, Values
from crusade_manager.battle.picture import NEUTRAL
from crusade_manager.battle.setup import FigureResult, Setup
from crusade_manager.battle.sides import catalogue_of
from crusade_manager.core.situations import RuleResult, joined
from crusade_manager.core.words import listed, signed
from crusade_manager.games.iten.battle.cards import POSSESSED, StatCard, figures_of, side_cards
from crusade_manager.games.iten.battle.scenarios import scenario_for
from crusade_manager.games.iten.catalogue import Power
from crusade_manager.games.iten.combat import RULES
from crusade_manager.games.iten.combat.grit import needed_to_stand
from crusade_manager.games.iten.combat.psykers import possessed
from crusade_manager.games.iten.combat.situations.wording import face
from crusade_manager.games.iten.kinds import KINDS
from crusade_manager.games.iten.profiles import Profile, UnitProfile

_DOWN = Mark(DOWN, "Down", "is knocked down", "stands up", harms=True)
_POSSESSED = Mark(POSSESSED, "Daemon", "is possessed by a daemon", "is not possessed")
_ON_TARGET = {
    "knocked-down": (DOWN, 1), "stands": (DOWN, -1), "armour": (HIT, 1),
    "out": (OUT.key, 1), "executed": (OUT.key, 1), "explodes": (OUT.key, 1),
}  # fmt: skip
_ON_ATTACKER = {"shooter-down": DOWN, "shooter-out": OUT.key, "possessed": POSSESSED}


def _used(weapon: object) -> str:
    """The key of the mark that counts the uses of a weapon that gets used up."""
    return f"used:{weapon}"


def _marks(unit: UnitProfile) -> Iterator[Mark]:
    yield MOVED
    for attack in unit.attacks:
        if attack.uses:
            label = attack.name.split()[-1]
            yield Mark(_used(attack.weapon), label, "has used", "", attack.name, attack.uses)
    if isinstance(unit, Profile):
        if unit.powers and "daemon" not in unit.effects:
            yield _POSSESSED
        yield _DOWN
    else:
        yield Mark(HIT, "Armour lost", "has lost", noun="point", most=unit.armour)
    yield OUT


def _stats(unit: UnitProfile) -> str:
    if not isinstance(unit, Profile):
        return f"Armour {unit.armour}"
    grit = f"{unit.grit}+ ({signed(unit.grit_bonus)})" if unit.grit_bonus else f"{unit.grit}+"
    return f"Grit {grit} · Armour {unit.armour}+ · SV {signed(unit.sv)} · FV {signed(unit.fv)}"


def _card(stats: StatCard) -> Card:
    """The card of a neutral figure with these stats."""
    unit = stats.unit
    weapons = ", ".join(attack.name for attack in unit.attacks if attack.weapon)
    marks = tuple(_marks(unit))
    return Card(
        side=NEUTRAL,
        name=unit.name,
        detail=weapons,
        stats=_stats(unit),
        about=stats.about,
        profile=unit,
        marks=marks,
        points=stats.points,
    )


def _cards(setup: Setup) -> Iterator[Card]:
    lists = [side_cards(side) for side in setup.sides]
    stats = {f"{side}.{card.unit.key}": card for side, own in enumerate(lists) for card in own}
    crewed = {
        f"{number}.{figure.unit}": figure.profile
        for number, side in enumerate(setup.sides)
        for figure in RULES.figures(catalogue_of(side, KINDS), side.army)
        if not isinstance(figure.profile, Profile)
    }
    for figure in figures_of(lists):
        assert figure.origin
        (side, key, number), card = figure.origin, stats[figure.card]
        shown = replace(_card(card), id=figure.id, side=side, unit=key, number=number)
        yield replace(shown, name=figure.name, profile=crewed.get(figure.card, card.unit))


class ItenCompanion(Companion):
    """A game of In the Emperor's Name on a real table."""

    combat = RULES
    attacks = ("shoot", "warpfire", "melee", "vehicle", "power", "run-over")
    tests = ("stand", "terror", "power")
    told_in_full = frozenset({"executed", "explodes"})
    covers = {  # noqa: RUF012
        "": ("Open", {"cover": "none"}),
        "soft": ("Soft cover", {"cover": "soft"}),
        "hard": ("Hard cover", {"cover": "hard"}),
        "fortified": ("Fortified", {"cover": "fortified"}),
    }

    def __init__(self, setup: Setup) -> None:
        catalogue = reduce(joined, (catalogue_of(side, KINDS) for side in setup.sides))
        scenario, cards = scenario_for(setup), list(_cards(setup))
        for stats in scenario.neutrals.values():
            cards += neutral_cards(len(cards) + 1, _card(stats))
        super().__init__(setup, catalogue, cards, scenario.last_turn)

    def profile(self, figure: Figure) -> UnitProfile:
        unit = figure.card.profile
        if figure.has(POSSESSED):
            return possessed(unit)
        return replace(unit, armour=unit.armour - figure.count(HIT))  # type: ignore[no-any-return]

    def form_values(self, action: str, attacker: Figure, target: Figure) -> Values:
        profile = self.profile(target)
        speed = profile.speed if isinstance(profile, Profile) and target.has(MOVED.key) else 0
        moved = attacker.has(MOVED.key)
        return {"moved": moved, "down": target.has(DOWN), "target_speed": max(speed, 0)}

    def offers(self, attack: Attack) -> bool:
        match attack.action:
            case "stand":
                return attack.target.has(DOWN)
            case "run-over":
                return bool(attack.attacker.card.profile.crew)
            case "power":
                power = self.catalogue.get(str(attack.values["power"]), Power)
                return attack.is_test != (power.resisted and power.effect != "warpfire")
        return True

    def obstacle(self, attack: Attack) -> str:
        figure, used = attack.attacker, _used(attack.values.get("weapon"))
        if (mark := figure.card.mark(used)) and figure.count(used) == mark.most:
            return f"{figure.name} has no {mark.noun} left."
        return ""

    def is_blow(self, attack: Attack) -> bool:
        guns = (each.weapon for each in attack.attacker.card.profile.attacks if each.range)
        at_vehicle = attack.action == "vehicle" and attack.values["weapon"] not in guns
        return at_vehicle or super().is_blow(attack)

    def changes(self, attack: Attack, found: RuleResult) -> Iterator[Change]:
        if found.outcome in _ON_TARGET:
            yield Change(attack.target.id, *_ON_TARGET[found.outcome])
        for key in (found.outcome, *found.also):
            if key in _ON_ATTACKER:
                yield Change(attack.attacker.id, _ON_ATTACKER[key])
        yield Change(attack.attacker.id, _used(attack.values.get("weapon")))

    def reminders(self, figures: Sequence[Figure]) -> Iterator[Reminder]:
        for figure in figures:
            if figure.has(DOWN) and isinstance(profile := self.profile(figure), Profile):
                needs = face(needed_to_stand(profile))
                text = f"{figure.name} is down, and needs {needs} to stand up in its movement."
                yield Reminder(text, figure.id, "stand")
        if names := [f.name for f in figures if "terror" in self.profile(f).effects]:
            yield Reminder(f"Test for Terror to charge {listed(names, 'or')}, or when so charged.")

    def attack_reminders(self, attack: Attack) -> Iterator[Reminder]:
        attacker, target = attack.attacker, attack.target
        if attack.is_test:
            return
        if attacker.has(DOWN):
            yield Reminder(f"{attacker.name} is down, and attacks only if it fell in this phase.")
        for figure, foe in ((attacker, target), (target, attacker)):
            own, theirs = self.profile(figure), self.profile(foe)
            fears = isinstance(own, Profile) and "immune-to-terror" not in own.effects
            if attack.action == "melee" and fears and "terror" in theirs.effects:
                text = f"On a charge, {figure.name} first tests for Terror of {foe.name}."
                yield Reminder(text, figure.id, "terror")

    def fate(self, figure: Figure, figures: Sequence[Figure]) -> FigureResult:
        """A psyker whom nothing else has taken out is lost when the daemon leaves."""
        fate = super().fate(figure, figures)
        lost_to_daemon = figure.has(POSSESSED) and not figure.out
        return replace(fate, lost=True, tags=(POSSESSED,)) if lost_to_daemon else fate
