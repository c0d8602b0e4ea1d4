"""What an order would do, with the exact odds."""

from fractions import Fraction

from msgspec.structs import replace

from crusade_manager.battle.orders import Order, Preview
from crusade_manager.battle.picture import Zone
from crusade_manager.core.dice import odds_of
from crusade_manager.core.words import counted
from crusade_manager.games.asc.battle.actions import feels_cortex
from crusade_manager.games.asc.battle.aiming import (
    Quarry,
    aspect_of,
    bombed,
    covered,
    quarry_name,
    struck_by,
    target_of,
    things_on,
)
from crusade_manager.games.asc.battle.attacks import hammer_area, scattered, usual_fighter
from crusade_manager.games.asc.battle.kits import Gun
from crusade_manager.games.asc.battle.limits import squares_left
from crusade_manager.games.asc.battle.odds import NEVER, fight_odds, shot_odds, victim_odds
from crusade_manager.games.asc.battle.paths import path
from crusade_manager.games.asc.battle.plans import COMBI, Plan
from crusade_manager.games.asc.battle.position import Position
from crusade_manager.games.asc.battle.state import Action, Figure
from crusade_manager.games.asc.combat import shot_forms
from crusade_manager.games.asc.combat.blasts import THUNDER_HAMMER, scatter
from crusade_manager.games.asc.combat.close_combat import LEAP, Facing, Fighter, engaged, squares_up
from crusade_manager.games.asc.combat.shooting import PORTAL_PASSES, Shot, Target, portals_passed
from crusade_manager.games.asc.sections import boxes
from crusade_manager.games.asc.ship import cells_in

Odds = tuple[tuple[str, Fraction], ...]


def chance_of(pos: Position, figure: Figure, order: Order, plan: Plan) -> float | None:
    """That the attack takes out what it is aimed at."""
    odds = dict(attack_preview(pos, figure, order, plan).odds)
    chance = odds.get(_kills(pos, plan.quarry))
    return None if chance is None else float(chance)


def _kills(pos: Position, quarry: Quarry) -> str:
    return f"{'Kills' if quarry.figure else 'Destroys'} {quarry_name(pos, quarry)}"


def preview_of(pos: Position, figure: Figure, action: Action, order: Order, plan: Plan) -> Preview:
    if plan.quarry.squares:
        return attack_preview(pos, figure, order, plan)
    if order.verb == "detonate":
        area = hammer_area(pos, figure)
        models = (q for q in things_on(pos, area) if q.figure and q.figure is not figure)
        odds = tuple(
            (_kills(pos, quarry), shot_odds(THUNDER_HAMMER, target_of(pos, quarry))[0])
            for quarry in models
            if quarry.figure and not pos.is_blip(quarry.figure)
        )
        return Preview(text="It kills the bearer.", zones=_zones(pos, area), odds=odds)
    notes = []
    if pos.state.action is None and action.mode == "act" and feels_cortex(pos, figure):
        notes.append("The Energy Cortex is near: it must first roll 4 or more.")
    if plan.found is None:
        text = f"Costs {counted(plan.cost, 'square')}." if plan.cost else ""
        return Preview(text=text, working=tuple(notes))
    cells = [figure.cell, *(step.cell for step in path(pos, figure, plan.found, plan.square))]
    firing, left = (squares_left(pos, figure, action, shot) - plan.cost for shot in (True, False))
    text = f"Costs {counted(plan.cost, 'square')}, leaving {left if firing < 1 else firing}."
    if pos.terms.berths >> plan.square & 1:
        text = "It withdraws to the Entry Points."
    elif firing < 0:
        text += " That is a charge: it cannot shoot."
    points = tuple(pos.ship.point(cell) for cell in cells if cell)
    return Preview(text=text, path=points, working=tuple(notes))


def _zones(pos: Position, area: int) -> tuple[Zone, ...]:
    squares = [pos.ship.square(cell) for cell in cells_in(area)]
    return tuple(Zone("", (x, y), size=(width, depth)) for x, y, width, depth in boxes(squares))


def attack_preview(pos: Position, figure: Figure, order: Order, plan: Plan) -> Preview:
    quarry, gun, foe = plan.quarry, plan.gun, plan.quarry.figure
    line = pos.ship.point(plan.origin), pos.ship.point(plan.square)
    portals = pos.portals(plan.origin, plan.square)
    if order.option == COMBI:
        return Preview(text="A die picks the missile, so no odds are given.", path=line)
    if gun and gun.area:
        shown = _area_preview(pos, figure, gun, plan, portals, order.verb == "throw")
    elif foe and not gun:
        aspect = aspect_of(pos, foe, plan.square, plan.origin)
        shown = fight_preview(pos, figure, foe, aspect, order.verb == "leap", len(portals))
    else:
        target = target_of(pos, quarry, figure.squares if order.verb in ("snap", "aim") else ())
        if order.verb == "bomb":
            target = bombed(target)
        shot = gun.shot if gun and gun.shot else Shot(pos.kit(figure).fighter.roll)
        shown = shot_preview(pos, shot, quarry, target, len(portals))
    turn = ("It turns first.",) * (plan.facing != figure.facing)
    missile = ("The odds leave out the missile.",) * (COMBI in order.option)
    return replace(shown, path=line, working=(*shown.working, *turn, *missile))


def _portal_note(portals: int) -> tuple[str, ...]:
    return (f"{counted(portals, 'portal')} to pass, on {PORTAL_PASSES}+.",) * bool(portals)


def shot_preview(
    pos: Position, shot: Shot, quarry: Quarry, target: Target, portals: int
) -> Preview:
    kills, dry = shot_odds(shot, target, portals)
    working = map(str, shot_forms.modifiers_of(shot, target))
    return Preview(
        text=f"{shot.roll}. {shot_forms.need(shot, target)}.",
        odds=((_kills(pos, quarry), kills), *[("Runs out of ammo", dry)] * bool(dry)),
        working=(*working, *_portal_note(portals), *shot_forms.fate_policy(target)),
    )


def fight_preview(
    pos: Position, figure: Figure, foe: Figure, aspect: Facing, leaping: bool, portals: int = 0
) -> Preview:
    attacker = Fighter(LEAP) if leaping else usual_fighter(pos, figure)
    defender = usual_fighter(pos, foe, squares_up(aspect, foe.prone))
    wins, dies = fight_odds(None if leaping else attacker, defender, aspect, foe.prone)
    lands = odds_of(portals_passed, portals)[portals]
    rolls = [fighter.roll for fighter in engaged(attacker, defender, aspect, foe.prone)]
    working = [
        *["A parry is taken to be made when behind."] * (attacker.parry or defender.parry),
        *["A hero is taken to spend Fate to live."] * bool(attacker.fate or defender.fate),
        *[f"With {attacker.psi or defender.psi} psi points."] * bool(attacker.psi or defender.psi),
    ]
    return Preview(
        text=f"{rolls[0]} against {rolls[1]}, from the {aspect}{', prone' * foe.prone}.",
        odds=(
            (_kills(pos, Quarry((), foe)), wins * lands),
            (f"{pos.name(figure)} dies", dies * lands),
        ),
        working=(*working, *_portal_note(portals)),
    )


def _area_preview(
    pos: Position, figure: Figure, gun: Gun, plan: Plan, portals: list[int], thrown: bool
) -> Preview:
    """Over every place where a portal may stop it, and to which it may scatter."""
    aim, facing = plan.quarry.squares[0] if thrown else plan.square, plan.facing or 0
    zones = _zones(pos, covered(pos, gun, plan.origin, aim))
    if gun.shot is None:
        return Preview(text="A cloud that blocks sight for a turn.", zones=zones)
    odds: dict[tuple[int, ...], tuple[str, Fraction]] = {}
    for passed, chance in odds_of(portals_passed, len(portals)).items():
        stop = portals[passed] if passed < len(portals) else aim
        length = pos.squares.gap(plan.origin, stop) if passed < len(portals) else 0
        for way, share in (_SCATTER if thrown else {0: Fraction(1)}).items():
            centre = scattered(pos, stop, facing, way)
            origin = centre if thrown else plan.origin
            area = covered(pos, gun, origin, centre, length)
            struck = struck_by(pos, gun, area, origin, centre, facing, thrown)
            for quarry, victim in struck:
                if not (quarry.figure and pos.is_blip(quarry.figure)):
                    label, so_far = odds.get(quarry.squares, (_kills(pos, quarry), NEVER))
                    more = chance * share * victim_odds(gun.shot, victim, struck[0][1])
                    odds[quarry.squares] = label, so_far + more
    first = sorted(odds, key=lambda squares: squares != plan.quarry.squares)
    scatters = ("With its scatter, and if nobody dives.",) * thrown
    return Preview(
        text=f"{gun.shot.roll}. {gun.weapon.reminder}".strip(),
        zones=zones,
        odds=tuple(odds[squares] for squares in first),
        working=(*scatters, *_portal_note(len(portals))),
    )


_SCATTER = odds_of(scatter)
