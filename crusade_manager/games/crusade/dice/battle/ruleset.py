"""Dice Crusade's turn, and its part of everything else that a battle does."""

from collections.abc import Iterable, Sequence
from types import MappingProxyType
from typing import cast

from crusade_manager.battle.board import Grade
from crusade_manager.battle.orders import Order
from crusade_manager.core.dice import Source
from crusade_manager.games.crusade.battle import fields, harm, requests
from crusade_manager.games.crusade.battle.position import Position
from crusade_manager.games.crusade.battle.profiles import BattleProfile, Combatant
from crusade_manager.games.crusade.battle.ruleset import (
    REMINDERS,
    STANDING_ANSWERS,
    Injury,
    Ruleset,
)
from crusade_manager.games.crusade.battle.state import Activation, Figure, Health
from crusade_manager.games.crusade.dice import builder
from crusade_manager.games.crusade.dice.battle import attacks, orders
from crusade_manager.games.crusade.dice.battle.attacks import injury_of, model_of
from crusade_manager.games.crusade.dice.combat import melee, other_rolls, shooting
from crusade_manager.games.crusade.dice.combat.models import Harm
from crusade_manager.games.crusade.dice.combat.other_rolls import BUILDING_DICE, Building
from crusade_manager.games.crusade.dice.profiles import WeaponProfile, profile_of

ACTIONS, USUAL_MOVE, AMBUSH_MOVE = 2, 6, 3
_GRADES = ("shack", "industrial", "bunker")
_FLIMSY = ("catwalk", "barricade")


class DiceCrusade(Ruleset[Position]):
    """The rules of Dice Crusade, as a battle asks for them."""

    design, kinds = builder.DESIGN, builder.RULES.kinds
    down = "knocked down"
    structures = MappingProxyType(fields.named((*BUILDING_DICE, "barricade")))
    buildings = MappingProxyType({"": "hab-block"} | {grade: grade for grade in _GRADES})
    grades = tuple(Grade(g, g.capitalize(), ("building",)) for g in ("hab block", *_GRADES))
    reminders = MappingProxyType(
        REMINDERS
        | {"Machinery and encounter blips": "The book names them without giving their rules."}
    )
    verbs, options = orders.VERBS, (fields.INJURIES_NEVER_HELP,)
    standing_answers = tuple(
        (topic, f"{does} CMD points are kept for your own turn." if topic == "reactions" else does)
        for topic, does in STANDING_ANSWERS
    )
    highest_jump, highest_climb = 0, 12
    cards_a_level, spawn_hits = 2, None
    burns_blips = animals_carry = aims = hits_force_entry = True
    latch_holds_fast = snaps_singly = explosions_spread = big_models_barred = closes_entries = False
    mobs_share_fails = False
    fights_when_down = lifts_after_moving = True

    profile = staticmethod(profile_of)
    shoot = staticmethod(attacks.shoot)
    shot_working = staticmethod(attacks.shot_working)
    fight = staticmethod(attacks.fight)
    batter = staticmethod(attacks.batter)
    fight_working = staticmethod(attacks.fight_working)
    shamble = staticmethod(other_rolls.shamble)
    begin_turn = staticmethod(orders.earn_points)
    bot_interrupt = staticmethod(orders.best_command)

    def new_activation(
        self, profile: BattleProfile, figure: Figure, pace: float, laden: bool
    ) -> Activation:
        mounted = int("mount" in profile.abilities)
        most = 1 if laden or "slow" in profile.abilities else ACTIONS + mounted
        return Activation(
            actions=ACTIONS, moves=mounted, max_moves=most, pace=pace, follow="always"
        )

    def blip_activation(self) -> Activation:
        return Activation(actions=ACTIONS, pace=USUAL_MOVE)

    def ambush(self, model: Combatant) -> Sequence[Activation]:
        return (
            Activation(kind=requests.AMBUSH, actions=1, moves=1, max_moves=1, pace=AMBUSH_MOVE),
        )

    def controlled(self, model: Combatant) -> Activation:
        pace = model.profile.move
        return Activation(kind=requests.CONTROL, actions=1, pace=pace, follow="always")

    def may_interrupt(self, position: Position, side: int) -> bool:
        return side in position.state.cmd and bool(orders.commanders(position, side))

    def counterattacks(
        self, position: Position, side: int, enemy: Figure
    ) -> Iterable[tuple[Figure, Order]]:
        return orders.counterattacks(position, side, enemy)

    def standing_note(self, position: Position, side: int) -> str:
        return f"{position.state.cmd[side]} CMD" if side in position.state.cmd else ""

    def bot_order(self, position: Position, figure: Figure) -> Order | None:
        dying = figure.health.hurt and figure.health.hurt == position.profile(figure).hits - 1
        if dying and figure.mount != "ditched" and position.has(figure, "mount"):
            return Order("ditch", figure.id)
        rises = figure.health.down and figure.activation.actions
        return Order("rise", figure.id) if rises else None

    def recovers(self, position: Position, figure: Figure) -> bool:
        prompt = f"Does {figure.name} spend an action to get up and attack?"
        able = figure.activation.actions and not figure.activation.over
        if not (able and position.dice(figure).confirm(prompt, True)):
            return False
        orders.rise(position, figure)
        return True

    def after_injury(
        self, position: Position, figure: Figure, before: Health, injury: Injury
    ) -> None:
        if injury.health.down and not figure.mount and position.has(figure, "mount"):
            figure.mount, figure.activation.moves = "thrown", 0
        if figure.latcher:
            harm.unlatch(position, position[figure.latcher])

    def sets_off(self, injury: Injury) -> tuple[bool, bool]:
        return injury.hits > 0, injury.health.out == "killed"

    def sweeps(self, profile: BattleProfile, activation: Activation) -> bool:
        return "scythe" in profile.melee_effects and activation.moved <= 1

    def snap_pistols(self, profile: BattleProfile, figure: Figure) -> tuple[int, ...]:
        return profile.pistols

    def hits_to_kill(self, model: Combatant) -> int:
        return model.profile.hits - model.health.hurt

    def parries(self, attacker: BattleProfile, defender: BattleProfile) -> bool:
        return bool(defender.full.parries)

    def may_attack_mind(self, attacker: BattleProfile, defender: BattleProfile) -> bool:
        return True

    def bulky(self, profile: BattleProfile) -> bool:
        return "heavy" in profile.abilities

    def mob_injury(self, dice: Source, model: Combatant, hits: int, winner: Combatant) -> Injury:
        return injury_of(model, Harm(hits), "kill-ko" in winner.profile.melee_effects)

    def backfire(self, dice: Source, victim: Combatant, weapon: WeaponProfile) -> Injury:
        return injury_of(victim, shooting.backfire(dice, model_of(victim), weapon))

    def incursion(self, dice: Source, psyker: Combatant) -> Injury:
        return injury_of(psyker, melee.incursion(dice, model_of(psyker)))

    def unjam(self, dice: Source, model: Combatant, weapon: WeaponProfile) -> bool:
        return other_rolls.unjam(dice, weapon, model_of(model) if model.injuries_help else None)

    def jump(
        self, dice: Source, model: Combatant, gap: int, up: int, drop: int, dive: bool
    ) -> tuple[bool, Injury]:
        leap = other_rolls.jump(dice, model_of(model), gap, drop, model.injuries_help)
        return leap.made, injury_of(model, leap.harm)

    def climb(self, dice: Source, model: Combatant, inches: int) -> tuple[bool, Injury]:
        leap = other_rolls.climb(dice, model_of(model), inches, model.injuries_help)
        return leap.made, injury_of(model, leap.harm)

    def fall(self, dice: Source, model: Combatant, height: int) -> Injury:
        return injury_of(model, other_rolls.fall(dice, model_of(model), height))

    def may_damage(self, weapon: WeaponProfile | None, structure: str, inside: bool) -> bool:
        return True

    def check_collapse(self, dice: Source, structure: str, hits: int) -> int | None:
        fate = "collapses" if structure in _FLIMSY else other_rolls.check_collapse(dice, hits)
        if fate == "collapses":
            return None
        return hits + 1 if fate == "cracks" else hits

    def buried(self, dice: Source, model: Combatant, structure: str) -> Injury:
        masonry = BUILDING_DICE[cast("Building", structure)]
        return injury_of(
            model, shooting.unaimed_attack(dice, "The collapse", masonry, model_of(model))
        )

    def collateral(self, dice: Source, structure: str) -> int:
        return 0
