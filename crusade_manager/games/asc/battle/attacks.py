"""Shots, grenades, bombs and close combat, each resolved by the rules of `combat`."""

from collections.abc import Callable
from functools import partial
from typing import Final

from msgspec.structs import replace

from crusade_manager.battle.order_fields import amount, number
from crusade_manager.battle.orders import Command, Order
from crusade_manager.battle.table import Attack as LoggedAttack
from crusade_manager.core.errors import Refusal
from crusade_manager.core.words import capital, counted
from crusade_manager.games.asc.assault.artifacts import combi_missile
from crusade_manager.games.asc.assault.marks import MARKS, marked, unmarked
from crusade_manager.games.asc.assault.strangers import second_roll
from crusade_manager.games.asc.battle import aiming, wounds
from crusade_manager.games.asc.battle.aiming import Attack, AttackTarget, BoardAttack
from crusade_manager.games.asc.battle.blips import lay_all
from crusade_manager.games.asc.battle.kits import Gun
from crusade_manager.games.asc.battle.placing import choose_facing
from crusade_manager.games.asc.battle.position import Position
from crusade_manager.games.asc.battle.requests import DONE, PSI
from crusade_manager.games.asc.battle.state import Cloud, Figure
from crusade_manager.games.asc.combat.blasts import CENTRE, scatter
from crusade_manager.games.asc.combat.close_combat import LEAPER, Fighter, can_guard, close_combat
from crusade_manager.games.asc.combat.shooting import Shot, fire, portals_passed
from crusade_manager.games.asc.hit_roll import HitRoll
from crusade_manager.games.asc.ship import mask_of

COMBI: Final = "combi-weapon"
"""The artifact. As a shot's option it stands alone, or after a weapon's id and a "+"."""
CLOUD_LASTS = 2
"""In sides' turns: until the start of its side's next turn."""


def gun_for(position: Position, figure: Figure, order: Order) -> Gun:
    """The gun that a shot's order names. A Combi-Weapon's launcher has the first gun's range."""
    kit = position.kit(figure)
    guns = kit.aimed if order.verb == "aim" else kit.snap
    if COMBI in order.option and COMBI not in figure.condition.artifacts:
        raise Refusal("it has no Combi-Weapon")
    if order.option == COMBI and guns:
        return next(iter(guns.values()))
    gun = guns.get(order.option.removesuffix(f"+{COMBI}"))
    if gun is None:
        raise Refusal("it has no weapon that can be fired in that way")
    if gun.magazine in figure.empty:
        raise Refusal(f"its {gun.magazine} is out of ammo")
    return gun


def fire_weapons(attack: Attack, fire_gun: Callable[[Gun], bool]) -> bool:
    """Fire a gun, a Combi-Weapon's missile or both. True if the Combi-Weapon is then spent.

    `fire_gun` resolves one shot, and says whether that emptied its weapon.
    """
    position, figure, option = attack.position, attack.figure, attack.order.option
    if attack.gun and option != COMBI and fire_gun(attack.gun):
        run_dry(position, figure, attack.gun)
    if COMBI not in option or figure.where != "board":
        return False
    spent = fire_gun(position.context.missile(combi_missile(position.dice(figure))))
    if spent:
        position.swap_artifact(figure, COMBI)
    return spent


def shoot(attack: BoardAttack) -> None:
    """Resolve snap or aimed fire on the board."""
    if fire_weapons(attack, partial(_fire, attack)):
        attack.position.say(attack.figure.side, "The Combi-Weapon is spent.")


def announce(attack: Attack, text: str, *values: object) -> None:
    """Log the line that begins an attack. The attacker fills the first {} in `text`."""
    position, figure, foe = attack.position, attack.figure, attack.target.figure
    if position.table.narrating:
        drawn = LoggedAttack(
            figure.id, foe.id if foe else 0, position.place_of(attack.target.squares)
        )
        position.say(figure.side, text, figure, *values, event=drawn)


def run_dry(position: Position, figure: Figure, gun: Gun) -> None:
    """Mark a gun's magazine as out of ammo."""
    figure.empty += (gun.magazine,)
    position.say(figure.side, "The {} of {} is out of ammo.", gun.magazine, figure)


def _fire(attack: BoardAttack, gun: Gun) -> bool:
    """Fire one gun, at the bare square if the target has just fallen. True if it then runs dry."""
    position, figure, target = attack.position, attack.figure, attack.target
    square, portals = attack.line.square, attack.portal_squares(gun)
    gone = (target.figure and not target.figure.cell) or (target.organ and target.organ.destroyed)
    if gone or (target.door and square in position.state.wrecked):
        target = AttackTarget((square,))
    if target.bare and not gun.area:
        return False
    how, name = (
        "aims and fires" if gun.aimed else "snap fires",
        aiming.target_name(position, target),
    )
    announce(attack, "{} {} the {} at {}.", how, gun.title, name)
    if gun.shot and not gun.area:
        return shoot_one(attack, gun.shot)
    if (passed := portals_passed(position.dice(figure), len(portals))) < len(portals):
        return explode(attack, gun, portals[passed], stopped=True)
    return explode(attack, gun, square)


def explode(attack: BoardAttack, gun: Gun, square: int, stopped: bool = False) -> bool:
    """Attack the `aiming.blast_squares` around a square. True if the gun runs dry."""
    position, figure = attack.position, attack.figure
    if gun.shot is None:
        position.state.clouds += (Cloud(square, position.state.side_turn + CLOUD_LASTS),)
        position.say(figure.side, "A blind cloud spreads.")
        position.refresh()
        return gun.weapon.supply == "single-shot"
    wounds.area_under_attack(position, aiming.blast_squares(attack, gun, square, stopped))
    struck = aiming.struck_by(attack, gun, square, stopped)
    if not struck:
        position.say(figure.side, "It strikes nothing.")
    return wounds.strike(position, figure, gun.shot, struck)


def shoot_one(attack: Attack, shot: Shot) -> bool:
    """Roll one shot against an attack's target. True if the weapon is then out of ammo."""
    position, figure, target = attack.position, attack.figure, attack.target
    wounds.under_attack(position, target.figure)
    if fate := position.kit(figure).profile.fate:
        shot = replace(shot, fate=fate)
    armour = replace(attack.armour(), name=attack.target_name)
    fired = position.dice(figure, target.figure).with_odds(
        lambda dice: fire(dice, shot, armour, attack.portals()),
        lambda result: [f"{capital(armour.name)} is hit"] if result.killed else [],
    )
    position.spend(figure, fired.firer_fate)
    if target.figure:
        position.spend(target.figure, fired.target_fate)
    if fired.killed:
        wounds.hit(position, target, figure)
    else:
        position.say(figure.side, "{} is unharmed.", armour.name)
    return fired.out_of_ammo


def scattered(position: Position, cell: int, facing: int, way: int) -> int:
    """Where a grenade ends up. It does not scatter into anything solid."""
    if way == CENTRE:
        return cell
    there = cell + position.squares.offsets[(way - 1 + 2 * facing) % 8]
    return there if (position.blast_area(cell) & position.terrain.clear) >> there & 1 else cell


def throw_grenade(attack: BoardAttack, gun: Gun) -> list[int]:
    """Throw a grenade, and return the squares of its flight, with its bounce and its scatter."""
    position, figure, line = attack.position, attack.figure, attack.line
    dice, portals = position.dice(figure), attack.portal_squares(gun)
    announce(attack, "{} throws a {} at {}.", gun.title, attack.target_name)
    flight = [*position.squares.trace(line.origin, line.square), attack.centre]
    if (passed := portals_passed(dice, len(portals))) < len(portals):
        del flight[flight.index(portals[passed]) + 1 :]
    return [*flight, scattered(position, flight[-1], figure.facing, scatter(dice))]


def bomb(attack: Attack) -> None:
    """Resolve a melta-bomb, after which the bomber may dive."""
    position, figure, gun = attack.position, attack.figure, attack.gun
    assert gun
    assert gun.shot
    announce(attack, "{} places a {} on {}.", gun.title, attack.target_name)
    shoot_one(attack, gun.shot)
    able = figure.where == "board" and position.kit(figure).dives
    prompt = f"Does {position.name(figure)} dive?"
    if able and not figure.half and position.dice(figure).confirm(prompt, False):
        figure.prone = True


def melee(attack: Attack) -> None:
    """Resolve a close combat attack on a model or an object."""
    position, figure, foe = attack.position, attack.figure, attack.target.figure
    flank = "" if (aspect := attack.aspect()) == "front" else f" from the {aspect}"
    announce(attack, "{} attacks {}{}.", attack.target_name, flank)
    attacker = _fighter(position, figure, True, bool(foe))
    if "frenzied" in figure.effects and "coma" in figure.effects:
        attacker = replace(attacker, roll=HitRoll(2 * attacker.roll.dice, attacker.roll.modifier))
    if foe:
        wounds.under_attack(position, foe)
        _fight(attack, attacker, foe)
    else:
        shoot_one(attack, Shot(attacker.roll.plus(attacker.psi)))


def _fight(attack: Attack, attacker: Fighter, foe: Figure) -> None:
    """Roll a close combat or a leap against a model, and wound the loser."""
    position, figure, aspect = attack.position, attack.figure, attack.aspect()
    defender = _fighter(position, foe, can_guard(aspect, foe.prone))
    dice, losers = position.dice(figure, foe), {"attacker-wins": foe, "defender-wins": figure}
    clash = dice.with_odds(
        lambda source: close_combat(source, attacker, defender, aspect, foe.prone),
        lambda end: [
            f"{position.name(losers[end.verdict])} is killed"
            if end.verdict in losers
            else "Both live"
        ],
    )
    position.spend(figure, clash.attacker_fate)
    position.spend(foe, clash.defender_fate)
    if clash.verdict == "attacker-wins":
        wounds.wound(position, foe, figure, dice.scores)
    elif clash.verdict == "defender-wins":
        wounds.wound(position, figure, foe, dice.scores)
    else:
        position.say(figure.side, "The fight is a draw, and both live.")


def _fighter(position: Position, figure: Figure, ready: bool, in_danger: bool = True) -> Fighter:
    """A figure as it fights, having spent the psi points that its player chooses."""
    kit = position.kit(figure)
    fighter, left = kit.usual_fighter(ready and in_danger), kit.profile.psi
    if ready and left and position.state.standing_order(figure) in ("ask", "fight"):
        points = number("points", "Psi points", fighter.psi, left, "+1 on his dice for each.")
        spend = Command(label="Spend psi points", order=Order("psi"), fields=(points,))
        none = Command(label="Spend none", order=DONE, ends=True)
        prompt = f"How many psi points does {position.name(figure)} put into this fight?"
        order = position.offer(figure.side, PSI, figure.id, prompt, spend, none)
        fighter = replace(fighter, psi=0 if order.verb == DONE.verb else amount(order, points))
    if fighter.psi:
        position.say(figure.side, "{} spends {}.", figure, counted(fighter.psi, "psi point"))
        position.spend(figure, psi=fighter.psi)
    return fighter


def leap(attack: Attack) -> None:
    """Resolve a Grabber-Slasher's leap. If it wins, it has its victim's square."""
    position, figure, foe = attack.position, attack.figure, attack.target.figure
    assert foe
    announce(attack, "{} leaps at {}.", foe)
    square, portals = foe.cell, attack.portals()
    wounds.under_attack(position, foe)
    if portals_passed(position.dice(figure), portals) < portals:
        return
    _fight(attack, LEAPER, foe)
    if figure.where == "board" and position.standing_room(figure) >> square & 1:
        position.put(figure, square)
        choose_facing(position, figure)


def hammer_area(position: Position, figure: Figure) -> int:
    """The squares that a thunder hammer's blast reaches: 2, round corners but not through walls."""
    area = mask_of(figure.squares)
    for _ in range(2):
        area |= position.beside(area) & position.terrain.clear
    return area


def roll_for_stranger(position: Position, figure: Figure) -> None:
    """Make a stranger's second roll, if he has just made his first attack."""
    model, untried = position.cards[figure.id].model, "untried" in figure.condition.marks
    if not (model and model.stranger and untried and figure.where == "board"):
        return
    mark = second_roll(position.dice(figure), model.stranger)
    figure.condition = marked(unmarked(figure.condition, "untried"), mark)
    position.say(figure.side, "{}: {}. {}", figure, *MARKS[mark])
    if mark == "knows-ship" and not position.context.companion:
        lay_all(position)
    elif mark == "mind-slave":
        wounds.enslave(position, figure)
        figure.gain("turning")


CLOSE_ATTACKS = {"fight": melee, "leap": leap, "bomb": bomb}
"""The attacks that are resolved alike on the board and on a real table, by their verbs."""
