"""What each game decides for itself. Its rolls are pure rules, so they also give the odds."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Protocol

from msgspec import Struct

from crusade_manager.battle.board import Feature, Grade
from crusade_manager.battle.orders import Order
from crusade_manager.battle.planning import Position, Verb
from crusade_manager.core.catalogue import Catalogue, Kind
from crusade_manager.core.dice import Source, Topic
from crusade_manager.core.fields import Field
from crusade_manager.core.lists import Unit
from crusade_manager.games.crusade.battle.profiles import BattleProfile, Combatant
from crusade_manager.games.crusade.battle.state import Activation, Figure, Health
from crusade_manager.games.crusade.designer.design import Design
from crusade_manager.games.crusade.designer.fights import FightConditions
from crusade_manager.games.crusade.designer.sight import Sight

Fails = tuple[tuple[int, Any, str], ...]
"""For each weapon that fails in a melee: 0 for the attacker or 1 for the defender, the weapon, and
its fail result."""
REMINDERS = {
    "Psy cards": "The app deals the hands and charges the actions. The book does not give their"
    " texts, so apply their effects and their rolls' incursions with an override.",
    "For One Turn": "It times cards and orders that the book does not give.",
    "Vehicles": "The book has no rules for them, nor so for what an ability does to one.",
}
STANDING_ANSWERS: tuple[tuple[Topic, str], ...] = (
    ("reactions", "A model snap fires, and attacks a passing enemy if the odds favour it."),
    ("parries", "A model parries if the odds favour that."),
    ("rerolls", "A poor die is rerolled, as the odds of the attack assume."),
    ("cards", "You are offered psy cards only in your own turn."),
)


class Injury(Struct, frozen=True, gc=False):
    """What an attack did to one target."""

    health: Health
    hits: int = 0
    grazed: bool = False
    pushed: bool = False
    thrown: float | None = None
    """The facing in which it is pushed, if that was chosen."""


class ShotTarget(Struct, frozen=True, gc=False):
    """One target of a shot: a model, or else a structure."""

    combatant: Combatant | None
    sight: Sight
    outer: bool = False
    """It is under a blast, but not at its centre."""
    obstacle: bool = False
    """A knockback would drive it into something."""
    structure: str = ""
    forcing: bool = False
    """The shooter is beside the structure, and trying to force an entry."""


class FireMode(Struct, frozen=True, gc=False):
    """How a weapon is fired."""

    weapon: int
    """Its place among the model's weapons."""
    reroll: bool = True
    """It has yet to use this turn's reroll."""
    aimed: bool = False
    split: bool = False


class ShotResult(Struct, frozen=True, gc=False):
    """What one roll of a weapon did to each of its targets, and how the weapon failed."""

    injuries: tuple[Injury, ...]
    fail: str = "none"
    scored: bool = True
    """The dice showed more than nothing."""


class FightResult(Struct, frozen=True, gc=False):
    """What one melee attack or mind war did to both sides."""

    on_defender: Injury
    on_attacker: Injury
    """A mob's hits have not been applied."""
    latches: tuple[bool, bool] = (False, False)
    """Whether the roll lets the attacker, and the defender, latch on."""
    fails: Fails = ()
    incursion: bool = False
    knocks_down_attacker: bool = False
    """A tie knocked the attacker down: in a mob, the model that leads it."""


class Ruleset(Protocol[Position]):
    """One game's part of a battle: its constants, its turn and its rolls.

    A game extends it, and mypy reports any value or bodiless method that the game leaves out.
    """

    design: Design[Any, Any]
    kinds: tuple[Kind, ...]
    down: str
    """The word for a model that is on the ground."""
    structures: Mapping[str, str]
    """The name of each kind of structure that can be attacked."""
    buildings: Mapping[str, str]
    """The structure that each grade of building is. That of "" stands for any other grade."""
    grades: tuple[Grade, ...]
    reminders: Mapping[str, str]
    """The glossary's entries that need rules which the book does not give."""
    verbs: Mapping[str, Verb[Position, Figure]]
    """The orders that only this game has."""
    options: tuple[Field, ...]
    """The house rules that only this game's battles offer."""
    standing_answers: tuple[tuple[Topic, str], ...]
    """As in `BattleRules`."""
    highest_jump: float
    highest_climb: float
    cards_a_level: int
    """The psy cards that a psyker draws for each level."""
    spawn_hits: int | None
    """What a Warp Spawn has over its victim, or None if it has its own."""
    burns_blips: bool
    """A burning weapon can attack a blip, as it can a hidden model."""
    animals_carry: bool
    big_models_barred: bool
    """A Big model enters a building only by a forced entry."""
    closes_entries: bool
    fights_when_down: bool
    """A model on the ground keeps its zone of control."""
    lifts_after_moving: bool
    """A model that has moved may still pick up a load that slows it."""
    aims: bool
    """A model may spend an action to reroll a die of an attack."""
    hits_force_entry: bool
    """Any hit on a building makes an entry, and not just one from beside it."""
    latch_holds_fast: bool
    """A latch lasts a turn, and shots at the latcher strike its host. If not, it lasts until the
    host is hit."""
    snaps_singly: bool
    """Snap fire is one pistol with no reroll, which is then all that its bearer fights with."""
    explosions_spread: bool
    """A template weapon that explodes also attacks those near its bearer. If not, it does so
    only when Volatile sets it off."""
    mobs_share_fails: bool
    """A mob's fail falls among all its weapons, and not only those of the model that leads it."""

    def __hash__(self) -> int:
        """Hash by identity, since the odds are cached for each ruleset."""
        return id(self)

    def profile(self, catalogue: Catalogue, unit: Unit) -> Any:
        """The game's own profile of a unit's models."""

    def new_activation(
        self, profile: BattleProfile, figure: Figure, pace: float, laden: bool
    ) -> Activation:
        """A model's turn. A stunned model gets up here, in a game where that costs no action."""

    def blip_activation(self) -> Activation:
        """A blip's turn."""

    def ambush(self, model: Combatant) -> Sequence[Activation]:
        """What a model with Ambush may do when it is revealed, in order."""

    def controlled(self, model: Combatant) -> Activation:
        """What a model may do for the enemy that controls it."""

    def begin_turn(self, position: Position) -> None:
        """Make the side's own rolls at the start of its turn."""

    def after_injury(
        self, position: Position, figure: Figure, before: Health, injury: Injury
    ) -> None:
        """Apply what follows in this game alone from a figure's new health."""

    def sets_off(self, injury: Injury) -> tuple[bool, bool]:
        """Whether an injury sets off Detonate, and whether it sets off a Volatile weapon."""

    def sweeps(self, profile: BattleProfile, activation: Activation) -> bool:
        """Whether its melee attack may go on to the next adjacent enemy."""

    def snap_pistols(self, profile: BattleProfile, figure: Figure) -> tuple[int, ...]:
        """The pistols that may snap fire, if they work."""

    def recovers(self, position: Position, figure: Figure) -> bool:
        """Whether a model that snap fire has floored gets up and attacks anyway."""
        return False

    def may_interrupt(self, position: Position, side: int) -> bool:
        """Whether a side can act when none of its models has a turn."""
        return False

    def counterattacks(
        self, position: Position, side: int, enemy: Figure
    ) -> Iterable[tuple[Figure, Order]]:
        """Each model that could attack an enemy out of turn, with the activation and the order."""
        return ()

    def bot_interrupt(self, position: Position, side: int, enemy: int) -> Order | None:
        """The bot's order out of turn: against an enemy that has just acted, or with 0, at will."""
        return None

    def bot_order(self, position: Position, figure: Figure) -> Order | None:
        """One of the game's own orders, if the bot should give it before anything else."""
        return None

    def standing_note(self, position: Position, side: int) -> str:
        """What the game adds to a side's line in the picture."""
        return ""

    def hits_to_kill(self, model: Combatant) -> int:
        """How many more hits kill a model."""

    def parries(self, attacker: BattleProfile, defender: BattleProfile) -> bool:
        """Whether the defender of a melee may parry."""

    def may_attack_mind(self, attacker: BattleProfile, defender: BattleProfile) -> bool: ...

    def bulky(self, profile: BattleProfile) -> bool:
        """Whether a model is too large for an air duct."""

    def shoot(
        self, dice: Source, shooter: Combatant, mode: FireMode, targets: Sequence[ShotTarget]
    ) -> ShotResult:
        """One roll of a weapon, against each of its targets."""

    def shot_working(
        self, shooter: Combatant, mode: FireMode, target: ShotTarget
    ) -> tuple[str, ...]:
        """The dice of a shot, and then each modifier."""

    def fight(
        self, dice: Source, attacker: Combatant, defender: Combatant, conditions: FightConditions
    ) -> FightResult:
        """One roll of melee or mind war."""

    def fight_working(
        self, attacker: Combatant, defender: Combatant, conditions: FightConditions
    ) -> tuple[str, ...]:
        """The dice of a melee or a mind war, and then each modifier."""

    def mob_injury(self, dice: Source, model: Combatant, hits: int, winner: Combatant) -> Injury:
        """One model's part of the hits on a mob that lost."""

    def backfire(self, dice: Source, victim: Combatant, weapon: Any) -> Injury:
        """What a weapon that fails does to its bearer, or to a model near it."""

    def incursion(self, dice: Source, psyker: Combatant) -> Injury:
        """What an incursion from the warp does to a psyker."""

    def unjam(self, dice: Source, model: Combatant, weapon: Any, /) -> bool:
        """Whether a try at clearing a jam succeeds."""

    def shamble(self, dice: Source) -> int:
        """The inches that a side's shambling models may move this turn."""

    def jump(
        self, dice: Source, model: Combatant, gap: int, up: int, drop: int, dive: bool
    ) -> tuple[bool, Injury]:
        """Whether it gets across, and what the attempt, or the fall of `drop`, does to it."""

    def climb(self, dice: Source, model: Combatant, inches: int) -> tuple[bool, Injury]:
        """Whether it gets up without a ladder, and what the attempt does to it."""

    def fall(self, dice: Source, model: Combatant, height: int) -> Injury: ...

    def structure_of(self, feature: Feature) -> str:
        """The key in `structures` of a building, a catwalk or a low wall."""
        if feature.kind == "building":
            return self.buildings.get(feature.grade, self.buildings[""])
        return "catwalk" if feature.kind == "catwalk" else "barricade"

    def may_damage(self, weapon: Any | None, structure: str, inside: bool) -> bool:
        """Whether a gun, or with None a melee attack, can do more to it than force an entry."""

    def batter(
        self, dice: Source, model: Combatant, structure: str, aimed: bool, /
    ) -> tuple[int, Fails]:
        """The hits of a melee attack on it, and the weapons that fail."""

    def check_collapse(self, dice: Source, structure: str, hits: int) -> int | None:
        """The hits on a structure that has just been hit, or None if it collapses."""

    def buried(self, dice: Source, model: Combatant, structure: str) -> Injury:
        """What a building's collapse does to a model inside."""

    def collateral(self, dice: Source, structure: str) -> int:
        """The hits on a sector beside one that collapses."""
