"""Rules Crusade's turn, and its part of everything else that a battle does."""

from collections.abc import Sequence
from types import MappingProxyType
from typing import cast

from msgspec.structs import replace

from crusade_manager.battle.board import Grade
from crusade_manager.core.dice import Source
from crusade_manager.games.crusade.battle import fields, harm, requests
from crusade_manager.games.crusade.battle.position import Position
from crusade_manager.games.crusade.battle.profiles import BattleProfile, Combatant
from crusade_manager.games.crusade.battle.ruleset import (
    REMINDERS,
    STANDING_ANSWERS,
    Fails,
    Injury,
    Ruleset,
)
from crusade_manager.games.crusade.battle.state import FRESH_WOUND, Activation, Figure, Health
from crusade_manager.games.crusade.designer.fights import PLAIN
from crusade_manager.games.crusade.rules import builder
from crusade_manager.games.crusade.rules.battle import attacks, volleys
from crusade_manager.games.crusade.rules.battle.attacks import injury_of, model_of
from crusade_manager.games.crusade.rules.combat import melee, other_rolls, shooting
from crusade_manager.games.crusade.rules.combat.models import apply_blow
from crusade_manager.games.crusade.rules.combat.rolls import total_of
from crusade_manager.games.crusade.rules.combat.shooting import STRUCTURES, Structure
from crusade_manager.games.crusade.rules.profiles import WeaponProfile, profile_of

BLIP_MOVE = 10


def _armour_and_hits(structure: str) -> tuple[int, int]:
    return STRUCTURES[cast("Structure", structure)]


def _whole_turn(profile: BattleProfile, wounded: bool, pace: float) -> Activation:
    """The turn of a model that is on its feet and has no load."""
    abilities = profile.abilities
    if wounded and "frenzy" not in abilities:
        return Activation(actions=1, pace=pace, follow="paid")
    return Activation(
        actions=1,
        moves=1,
        max_moves=1 if "shamble" in abilities else 2,
        pace=pace,
        charge=pace // 2 if profile.full.charge and not wounded else 0,
        follow="paid" if "berserk" in abilities else "never",
    )


def _lone_attack(kind: str, model: Combatant) -> Activation:
    """An attack with no move, which may still be a charge."""
    charge = 0 if model.hampered else model.profile.full.charge
    return Activation(kind=kind, actions=1, max_moves=0, charge=charge)


class RulesCrusade(Ruleset[Position]):
    """The rules of Rules Crusade, as a battle asks for them."""

    design, kinds = builder.DESIGN, builder.RULES.kinds
    down = "stunned"
    structures = MappingProxyType(fields.named(STRUCTURES))
    buildings = MappingProxyType({"": "building", "bunker": "armoured-building"})
    grades = (Grade("bunker", "Armoured building", ("building",)),)
    reminders = MappingProxyType(
        REMINDERS
        | {
            "Hazards and scanning": "The book names them without giving their rules.",
            "Room at a door or a ladder": "Three models may be adjacent to one, or one Big model."
            " The app does not count them.",
        }
    )
    verbs, options = volleys.VERBS, ()
    standing_answers = STANDING_ANSWERS
    highest_jump, highest_climb = other_rolls.HIGHEST_JUMP, 6
    cards_a_level, spawn_hits = 1, melee.SPAWN_EXTRA_HITS
    burns_blips = animals_carry = aims = hits_force_entry = False
    latch_holds_fast = snaps_singly = explosions_spread = big_models_barred = closes_entries = True
    mobs_share_fails = True
    fights_when_down = lifts_after_moving = False

    profile = staticmethod(profile_of)
    shoot = staticmethod(attacks.shoot)
    shot_working = staticmethod(attacks.shot_working)
    fight = staticmethod(attacks.fight)
    fight_working = staticmethod(attacks.fight_working)
    shamble = staticmethod(other_rolls.shamble)

    def new_activation(
        self, profile: BattleProfile, figure: Figure, pace: float, laden: bool
    ) -> Activation:
        health = figure.health
        if health.down:
            figure.health = replace(health, down=False)
            return Activation(moves=1, pace=pace / 2)
        if laden:
            return Activation(actions=1, pace=pace)
        return _whole_turn(profile, health.wounded, pace)

    def blip_activation(self) -> Activation:
        return Activation(moves=1, pace=BLIP_MOVE)

    def ambush(self, model: Combatant) -> Sequence[Activation]:
        move = Activation(kind=requests.AMBUSH, moves=1, pace=model.profile.move / 2)
        return _lone_attack(requests.AMBUSH, model), move

    def controlled(self, model: Combatant) -> Activation:
        turn = _whole_turn(model.profile, model.hampered, model.profile.move)
        return replace(turn, kind=requests.CONTROL)

    def begin_turn(self, position: Position) -> None:
        for figure in position.figures:
            if figure.rising and figure.side == position.state.side:
                self._rise(position, figure)

    def _rise(self, position: Position, figure: Figure) -> None:
        """Roll for a Horror that was killed: it may rise for one attack, or for good."""
        fate = other_rolls.horror(position.dice(figure))
        told = {"dead": "is dead for good.", "languishing": "still twitches."}
        position.say(figure, told.get(fate, "rises to attack."))
        figure.rising = fate == "languishing"
        if fate in told:
            return
        dead, figure.health = figure.health, Health(max(position.profile(figure).hits - 1, 0))
        position.place_near(figure, figure.at, figure.height)
        attack = _lone_attack(requests.LAST_ATTACK, position.combatant(figure))
        position.act_out_of_turn(figure, attack)
        if fate == "last-attack":
            figure.health, figure.rising = dead, False
            harm.unlatch(position, figure)
            position.say_fall(
                figure, position.figure(figure.taken_out_by), "falls, and is dead for good"
            )
        elif not figure.health.out:
            figure.taken_out_by = 0

    def after_injury(
        self, position: Position, figure: Figure, before: Health, injury: Injury
    ) -> None:
        if injury.health.out == "killed" and position.has(figure, "horror"):
            figure.rising = True
        if injury.health.wounded and not before.wounded and figure.side == position.state.side:
            figure.used += (FRESH_WOUND,)
        if injury.health.down and not before.down:
            figure.activation.over = True
        if injury.grazed or injury.pushed:
            harm.unlatch(position, figure)

    def sets_off(self, injury: Injury) -> tuple[bool, bool]:
        killed = injury.health.out == "killed"
        return injury.grazed, killed and not injury.grazed and injury.hits > 0

    def sweeps(self, profile: BattleProfile, activation: Activation) -> bool:
        return True

    def snap_pistols(self, profile: BattleProfile, figure: Figure) -> tuple[int, ...]:
        if "snap-fire" not in profile.abilities or figure.health.down:
            return ()
        unfired = tuple(n for n in profile.pistols if f"snapped {n}" not in figure.used)
        return unfired if profile.two_fisted or unfired == profile.pistols else ()

    def hits_to_kill(self, model: Combatant) -> int:
        return model.profile.hits - model.health.hurt + 1

    def parries(self, attacker: BattleProfile, defender: BattleProfile) -> bool:
        return melee.parry_of(attacker.full, defender.full) > 0

    def may_attack_mind(self, attacker: BattleProfile, defender: BattleProfile) -> bool:
        return defender.psy > 0 or "mind-lance" in attacker.abilities

    def bulky(self, profile: BattleProfile) -> bool:
        return bool(profile.full.armour > 1)

    def mob_injury(self, dice: Source, model: Combatant, hits: int, winner: Combatant) -> Injury:
        blow = replace(attacks.fighters(model, winner, PLAIN)[1].blow, most=None)
        return injury_of(apply_blow(dice, hits, blow, model_of(model)))

    def backfire(self, dice: Source, victim: Combatant, weapon: WeaponProfile) -> Injury:
        return injury_of(shooting.backfire(dice, model_of(victim), weapon))

    def incursion(self, dice: Source, psyker: Combatant) -> Injury:
        return injury_of(melee.incursion(dice, model_of(psyker)))

    def unjam(self, dice: Source, model: Combatant, weapon: WeaponProfile) -> bool:
        return other_rolls.unjam(dice, weapon)

    def jump(
        self, dice: Source, model: Combatant, gap: int, up: int, drop: int, dive: bool
    ) -> tuple[bool, Injury]:
        if other_rolls.jump(dice, model.profile.full, gap, up, dive):
            return True, Injury(model.health)
        return False, injury_of(other_rolls.fall(dice, model_of(model), drop, dive))

    def climb(self, dice: Source, model: Combatant, inches: int) -> tuple[bool, Injury]:
        return other_rolls.scrabble(dice, model.profile.full), Injury(model.health)

    def fall(self, dice: Source, model: Combatant, height: int) -> Injury:
        return injury_of(other_rolls.fall(dice, model_of(model), height))

    def may_damage(self, weapon: WeaponProfile | None, structure: str, inside: bool) -> bool:
        if "building" not in structure:
            return True
        if weapon is None:
            return inside
        return weapon.template != "none" or weapon.use in ("special", "heavy", "grenade")

    def batter(
        self, dice: Source, model: Combatant, structure: str, aimed: bool
    ) -> tuple[int, Fails]:
        roll, failed = melee.batter(dice, model_of(model), "building" in structure)
        fails = ((0, failed, failed.fail),) if failed else ()
        return max(roll - _armour_and_hits(structure)[0], 0), fails

    def check_collapse(self, dice: Source, structure: str, hits: int) -> int | None:
        return None if hits >= _armour_and_hits(structure)[1] else hits

    def buried(self, dice: Source, model: Combatant, structure: str) -> Injury:
        return injury_of(other_rolls.buried(dice, model_of(model)))

    def collateral(self, dice: Source, structure: str) -> int:
        roll = total_of(dice, other_rolls.MASONRY, "Collateral damage")
        return roll - _armour_and_hits(structure)[0]
