"""What a move or an attack would do, with the exact odds."""

from fractions import Fraction

from msgspec.structs import replace

from crusade_manager.battle.orders import Preview
from crusade_manager.battle.picture import Zone
from crusade_manager.core.dice import odds_of
from crusade_manager.core.words import counted
from crusade_manager.games.asc.battle import aiming
from crusade_manager.games.asc.battle.activation import Activation
from crusade_manager.games.asc.battle.aiming import Attack, AttackTarget, BoardAttack
from crusade_manager.games.asc.battle.attacks import COMBI, hammer_area, scattered
from crusade_manager.games.asc.battle.kits import Gun
from crusade_manager.games.asc.battle.paths import MoveRange, path
from crusade_manager.games.asc.battle.position import Position
from crusade_manager.games.asc.battle.state import Figure
from crusade_manager.games.asc.combat import close_combat, shot_forms
from crusade_manager.games.asc.combat.blasts import CENTRE, THUNDER_HAMMER, scatter
from crusade_manager.games.asc.combat.close_combat import LEAPER
from crusade_manager.games.asc.combat.odds import NEVER, fight_odds, shot_odds, victim_odds
from crusade_manager.games.asc.combat.shooting import PORTAL_PASSES, Shot, portals_passed
from crusade_manager.games.asc.sections import rectangles
from crusade_manager.games.asc.ship import cells_in

_SCATTER = odds_of(scatter)


def move_preview(activation: Activation, reach: MoveRange, goal: int) -> Preview:
    """The path of a move, and the movement that it would leave."""
    position, figure, cost = activation.position, activation.figure, reach.cost(goal)
    cells = [figure.cell, *(step.cell for step in path(position, figure, reach, goal))]
    left, firing = activation.squares_left() - cost, activation.squares_left(firing=True) - cost
    text = f"Costs {counted(cost, 'square')}, leaving {left if firing < 1 else firing}."
    if position.context.entry_points >> goal & 1:
        text = "It withdraws to the Entry Points."
    elif firing < 0:
        text += " That is a charge: it cannot shoot."
    points = tuple(position.ship.point(cell) for cell in cells if cell)
    return replace(activation.cost_preview(), text=text, path=points)


def _kills(position: Position, target: AttackTarget) -> str:
    return f"{'Kills' if target.figure else 'Destroys'} {aiming.target_name(position, target)}"


def _zones(position: Position, area: int) -> tuple[Zone, ...]:
    boxes = rectangles([position.ship.square(cell) for cell in cells_in(area)])
    return tuple(Zone("", (x, y), size=(width, depth)) for x, y, width, depth in boxes)


def _portal_note(portals: int) -> tuple[str, ...]:
    return (f"{counted(portals, 'portal')} to pass, on {PORTAL_PASSES}+.",) if portals else ()


def hammer_preview(position: Position, figure: Figure) -> Preview:
    """The area of a thunder hammer's blast, and the odds for each other model in it."""
    area = hammer_area(position, figure)
    odds = tuple(
        (_kills(position, target), shot_odds(THUNDER_HAMMER, aiming.armour_of(position, target))[0])
        for target in aiming.things_on(position, area)
        if target.figure and target.figure is not figure and not position.is_blip(target.figure)
    )
    return Preview(text="It kills the bearer.", zones=_zones(position, area), odds=odds)


def attack_preview(attack: BoardAttack) -> Preview:
    """The line and the odds of an attack on the board. The first odds are its target's."""
    ship, order, line, gun = attack.position.ship, attack.order, attack.line, attack.gun
    ends = ship.point(line.origin), ship.point(line.square)
    if order.option == COMBI:
        return Preview(text="A die picks the missile, so no odds are given.", path=ends)
    shown = _area_preview(attack, gun) if gun and gun.area else target_preview(attack)
    working = shown.working
    if line.facing != attack.figure.facing:
        working += ("It turns first.",)
    if COMBI in order.option:
        working += ("The odds leave out the missile.",)
    return replace(shown, path=ends, working=working)


def target_preview(attack: Attack) -> Preview:
    """The odds of an attack on one target, with its modifiers."""
    position, target, gun = attack.position, attack.target, attack.gun
    if target.figure and not gun:
        return _fight_preview(attack, target.figure)
    shot = gun.shot if gun and gun.shot else Shot(position.kit(attack.figure).fighter.roll)
    armour, portals = attack.armour(), attack.portals()
    kills, dry = shot_odds(shot, armour, portals)
    odds, working = [(_kills(position, target), kills)], shot_forms.modifiers_of(shot, armour)
    if dry:
        odds.append(("Runs out of ammo", dry))
    return Preview(
        text=f"{shot.roll}. {shot_forms.roll_needed(shot, armour)}.",
        odds=tuple(odds),
        working=(*map(str, working), *_portal_note(portals), *shot_forms.fate_policy(armour)),
    )


def _fight_preview(attack: Attack, foe: Figure) -> Preview:
    """The odds of a close combat attack or a leap, and the choices that they assume."""
    position, figure = attack.position, attack.figure
    aspect, portals = attack.aspect(), attack.portals()
    attacker = LEAPER if attack.order.verb == "leap" else position.kit(figure).usual_fighter()
    defender = position.kit(foe).usual_fighter(close_combat.can_guard(aspect, foe.prone))
    wins, dies = fight_odds(attacker, defender, aspect, foe.prone)
    lands = odds_of(portals_passed, portals)[portals]
    striking, guarding = close_combat.with_modifiers(attacker, defender, aspect, foe.prone)
    assumed = {
        "A parry is taken to be made when behind.": attacker.parry or defender.parry,
        "A hero is taken to spend Fate to live.": attacker.fate or defender.fate,
        f"With {attacker.psi or defender.psi} psi points.": attacker.psi or defender.psi,
    }
    prone = ", prone" if foe.prone else ""
    return Preview(
        text=f"{striking.roll} against {guarding.roll}, from the {aspect}{prone}.",
        odds=(
            (f"Kills {position.name(foe)}", wins * lands),
            (f"{position.name(figure)} dies", dies * lands),
        ),
        working=(*(note for note, applies in assumed.items() if applies), *_portal_note(portals)),
    )


def _area_preview(attack: BoardAttack, gun: Gun) -> Preview:
    """The odds of a blast, over every place where a portal may stop it and where it may scatter."""
    position, portals, thrown = attack.position, attack.portal_squares(gun), attack.thrown
    zones = _zones(position, aiming.blast_squares(attack, gun, attack.centre))
    if gun.shot is None:
        return Preview(text="A cloud that blocks sight for a turn.", zones=zones)
    odds: dict[tuple[int, ...], tuple[str, Fraction]] = {}
    for passed, chance in odds_of(portals_passed, len(portals)).items():
        stop = portals[passed] if passed < len(portals) else attack.centre
        for way, share in (_SCATTER if thrown else {CENTRE: Fraction(1)}).items():
            centre = scattered(position, stop, attack.line.facing, way)
            struck = aiming.struck_by(attack, gun, centre, stopped=passed < len(portals))
            for target, caught in struck:
                if not (target.figure and position.is_blip(target.figure)):
                    label, so_far = odds.get(target.squares, (_kills(position, target), NEVER))
                    more = chance * share * victim_odds(gun.shot, caught, struck[0][1])
                    odds[target.squares] = label, so_far + more
    first = sorted(odds, key=lambda squares: squares != attack.target.squares)
    scatters = ("With its scatter, and if nobody dives.",) if thrown else ()
    return Preview(
        text=f"{gun.shot.roll}. {gun.weapon.reminder}".strip(),
        zones=zones,
        odds=tuple(odds[squares] for squares in first),
        working=(*scatters, *_portal_note(len(portals))),
    )
