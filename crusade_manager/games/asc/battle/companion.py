"""Advanced Space Crusade in the companion. A blip's models have no cards until it is revealed."""

from collections import Counter
from collections.abc import Iterator, Sequence

import msgspec
from msgspec.structs import replace

from crusade_manager.battle.companion.cards import (
    AMMO,
    DOWN,
    MOVED,
    OUT,
    Card,
    Figure,
    Mark,
)
from crusade_manager.battle.companion.rules import (
    Attack,
    Change,
    Companion,
    Ending,
    Reminder,
    Values,
)
from crusade_manager.battle.setup import Result, Setup
from crusade_manager.core.errors import Refusal
from crusade_manager.core.situations import RuleResult
from crusade_manager.games.asc.assault import engagement as assault
from crusade_manager.games.asc.assault.marks import MARKS, speed_of
from crusade_manager.games.asc.battle.context import BattleContext
from crusade_manager.games.asc.battle.results import OUTCOME, REASONS
from crusade_manager.games.asc.battle.scenarios import held_back_in, squads_of
from crusade_manager.games.asc.battle.state import MARINES, TYRANIDS
from crusade_manager.games.asc.combat import RULES
from crusade_manager.games.asc.profiles import Profile

FATE, PSI = "fate", "psi"
_EMPTY = Mark(AMMO, "Empty", "is out of ammo", "has reloaded")
_PRONE = Mark(DOWN, "Prone", "is prone", "stands up")
_ENDINGS: dict[assault.Ending, str] = {
    "cleared": "The Marines cleared the board",
    "withdrew": "The Marines withdrew",
    "driven-back": "The Marines were driven back",
    "wiped-out": "The Marines were wiped out",
}


def _marks(profile: Profile) -> Iterator[Mark]:
    yield MOVED
    if profile.magazines:
        yield _EMPTY
    if profile.fate > 0:
        yield Mark(FATE, "Fate", "has spent", noun="Fate point", most=profile.fate)
    if profile.psi > 0:
        yield Mark(PSI, "Psi", "has spent", noun="psi point", most=profile.psi)
    if not (profile.unmanoeuvrable or "never-prone" in profile.traits):
        yield _PRONE
    yield OUT


def _detail(name: str, profile: Profile, condition: assault.Condition) -> str:
    """A model's lasting effects, and then the weapons that its name does not give."""
    effects = dict.fromkeys(MARKS[mark][0] for mark in condition.marks)
    weapons = profile.magazines or [weapon.title for weapon in profile.weapons]
    return ", ".join((*effects, *(each for each in weapons if f"with {each}" not in name)))


def _effects(condition: assault.Condition) -> list[str]:
    return [": ".join(MARKS[mark]) for mark in dict.fromkeys(condition.marks)]


def _stats(profile: Profile, condition: assault.Condition) -> str:
    cover = f" ({profile.in_cover} in cover)" if profile.in_cover != profile.exposed else ""
    speed = speed_of(profile, condition)
    return f"Armour {profile.exposed}{cover} · React {profile.reaction} · Speed {speed}"


class HiveShipCompanion(Companion):
    """A battle aboard the hive ship, on a real table."""

    combat = RULES
    attacks = ("shoot", "melee", "leap", "grenade")
    tests = ("react",)
    covers = {"": ("Exposed", {"stance": "exposed"}), "cover": ("In cover", {"stance": "cover"})}  # noqa: RUF012
    asked_first = ("from_",)
    ending_question = "How did it end?"
    unmarked = frozenset({"fate-spent", "dived"})

    def __init__(self, setup: Setup) -> None:
        context = self._context = BattleContext(setup)
        units = {(n, s.id): s.unit for n in (MARINES, TYRANIDS) for s in squads_of(setup, n)}
        held, counts, cards = held_back_in(setup), Counter[tuple[int, int]](), []
        for number, card in context.cards.items():
            if card.model is None or card.model.id in held:
                continue
            kit, party = context.kits[number](card.model.condition, ()), card.party
            unit, profile = units.get((card.side, party.counter), 0), kit.profile
            waits = card.side == TYRANIDS or party.arrival == "reinforcement"
            shown = Card(
                id=number,
                side=card.side,
                unit=unit,
                number=counts[card.side, unit],
                name=card.name,
                detail=_detail(card.name, profile, card.model.condition),
                stats=_stats(profile, card.model.condition),
                about="\n".join((kit.about, *_effects(card.model.condition))),
                profile=profile,
                marks=tuple(_marks(profile)),
                group=party.counter if waits else "",
            )
            counts[card.side, unit] += 1
            cards.append(shown)
        self.objective = "" if context.ambush else "The objective was destroyed"
        super().__init__(setup, context.catalogue, cards, context.turns)

    def group_label(self, group: str) -> str:
        card = next(card for card in self._context.cards.values() if card.party.counter == group)
        return f"{'Reveal' if card.side == TYRANIDS else 'Bring in'} {card.party.label}"

    def model_of(self, card: int) -> assault.Combatant:
        """The assault's model that a card stands for."""
        model = self._context.cards[card].model
        assert model
        return model

    def profile(self, figure: Figure) -> Profile:
        full: Profile = figure.card.profile
        return replace(full, fate=full.fate - figure.count(FATE), psi=full.psi - figure.count(PSI))

    def form_values(self, action: str, attacker: Figure, target: Figure) -> Values:
        return {"prone": True, "stance": "prone"} if target.has(DOWN) else {"prone": False}

    def offers(self, attack: Attack) -> bool:
        return attack.action != "leap" or "leap" in attack.attacker.card.profile.traits

    def obstacle(self, attack: Attack) -> str:
        figure = attack.attacker
        magazines = {weapon.magazine for weapon in figure.card.profile.weapons}
        if attack.action == "shoot" and figure.has(AMMO) and len(magazines) == 1:
            return f"{figure.name} is out of ammo. Take the Empty mark off once it has reloaded."
        return ""

    def changes(self, attack: Attack, found: RuleResult) -> Iterator[Change]:
        if isinstance(psi := attack.values.get("attacker_psi"), int):
            yield Change(attack.attacker.id, PSI, psi)
        if found.outcome in ("killed", "attacker-wins"):
            yield Change(attack.target.id, OUT.key)
        if found.outcome == "defender-wins":
            yield Change(attack.attacker.id, OUT.key)
        if "out-of-ammo" in found.also or (
            attack.action == "shoot" and attack.values["single_shot"]
        ):
            yield Change(attack.attacker.id, AMMO)

    def reminders(self, figures: Sequence[Figure]) -> Iterator[Reminder]:
        for figure in figures:
            if figure.has(AMMO):
                yield Reminder(f"{figure.name} must reload.")
            if figure.has(DOWN):
                yield Reminder(f"{figure.name} is prone, and has yet to stand up.")

    def attack_reminders(self, attack: Attack) -> Iterator[Reminder]:
        if attack.action == "shoot" and attack.attacker.has(AMMO) and not self.obstacle(attack):
            yield Reminder(f"One weapon of {attack.attacker.name} is out of ammo.")
        for figure in (attack.attacker,) if attack.is_test else (attack.attacker, attack.target):
            model = self._context.cards[figure.id].model
            if model and "blinded" in model.condition.marks:
                yield Reminder(f"{figure.name} began the battle blinded. {MARKS['blinded'][1]}")

    def endings(self) -> list[Ending]:
        return [
            Ending(key, label, MARINES if key == "cleared" else TYRANIDS)
            for key, label in _ENDINGS.items()
        ]

    def result(
        self, figures: Sequence[Figure], turns: int, ending: Ending, objective: bool
    ) -> Result:
        """The result, with what an assault needs. Destroying the objective wins in any ending."""
        how = next(key for key in REASONS if key == ending.key)
        if how != "wiped-out" and all(f.out for f in figures if f.card.side == MARINES):
            raise Refusal("every Marine is marked out, so they were wiped out")
        destroyed, conditions, arrived = objective and bool(self.objective), {}, {}
        for figure in figures:
            card = self._context.cards[figure.id]
            assert card.model
            was = card.model.condition
            fate, psi = was.fate_spent + figure.count(FATE), was.psi_spent + figure.count(PSI)
            if (now := replace(was, lost=figure.out, fate_spent=fate, psi_spent=psi)) != was:
                conditions[card.model.id] = now
            if card.party.arrival == "reinforcement":
                arrived[card.party.counter] = True
        outcome = assault.Result(
            ending=how,
            destroyed=destroyed,
            conditions=conditions,
            arrived=tuple(arrived),
            held_back=tuple(sorted(held_back_in(self.setup))),
        )
        fates = (self.fate(figure, figures) for figure in figures)
        doomed = MARINES if how == "wiped-out" else None
        return Result(
            winner=MARINES if destroyed else ending.winner,
            reason=REASONS[how] + (". The objective was destroyed." if destroyed else "."),
            turns=turns,
            fates=tuple(
                replace(fate, lost=True) if fate.side == doomed else fate for fate in fates
            ),
            details={OUTCOME: msgspec.json.decode(msgspec.json.encode(outcome))},
        )
