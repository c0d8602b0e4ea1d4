"""Figures that turn on their friends: under Dominatus, or possessed by a daemon."""

from functools import partial

from crusade_manager.battle.orders import Order
from crusade_manager.battle.table import Table
from crusade_manager.games.iten.battle import harm
from crusade_manager.games.iten.battle.blows import blow_at
from crusade_manager.games.iten.battle.cards import POSSESSED
from crusade_manager.games.iten.battle.guns import lone_shot_gun
from crusade_manager.games.iten.battle.move_range import MoveRange
from crusade_manager.games.iten.battle.orders.charges import charge_into, charge_way, commissar_of
from crusade_manager.games.iten.battle.orders.moves import break_away, travel
from crusade_manager.games.iten.battle.places import set_down
from crusade_manager.games.iten.battle.position import Position
from crusade_manager.games.iten.battle.shots import shoot
from crusade_manager.games.iten.battle.state import LIVE, Figure
from crusade_manager.games.iten.combat.psykers import possession_turns


def nearest_friends(position: Position, figure: Figure, side: int) -> list[Figure]:
    """The other figures of a side that it could attack, the nearest first."""
    found = [f for f in position.friends(side) if f is not figure and position.on_foot(f)]
    return sorted(found, key=lambda friend: position.gap(figure, friend))


def _nearest(
    table: Table, position: Position, figure: Figure, among: list[Figure]
) -> Figure | None:
    """The first of some figures, which are the nearest first. On a real table the players say."""
    if position.has_board or not among:
        return among[0] if among else None
    return position.pick(table, f"Who is nearest to {figure.name}?", among, among[0])


def _change_sides(position: Position, figure: Figure, side: int) -> None:
    position.change_side(figure, side)
    position.place(figure, figure.at, figure.height)


def dominate(table: Table, position: Position, victim: Figure, psyker: Figure) -> None:
    """Send a victim of Dominatus at its nearest friend, to strike or else to shoot."""
    own = victim.side
    table.side = psyker.side
    friend = _nearest(table, position, victim, nearest_friends(position, victim, own))
    victim.drained = True
    if friend is None or (victim.contacts and not break_away(table, position, victim)):
        return
    _change_sides(position, victim, psyker.side)
    table.side = psyker.side
    _turn_on(table, position, victim, friend)
    if friend.status == "out":
        friend.by = psyker.id
    _change_sides(position, victim, own)


def _turn_on(table: Table, position: Position, figure: Figure, target: Figure) -> None:
    """Move a figure at a target, and have it strike once or, if it falls short, shoot."""
    harm.announce(table, position, figure, target, "{} turns on {}.", figure.name, target.name)
    if not position.has_board:
        reached = table.confirm(f"Can {figure.name} reach {target.name}?", True)
        figure.moved = figure.moved or not figure.fixed
    else:
        limit = 0 if figure.fixed else position.profile(figure).move
        way = None if target.id in figure.contacts else charge_way(position, figure, target, limit)
        if way is None and not figure.contacts:
            way = MoveRange(position, figure, limit).approach(target)
        if way:
            position.place(figure, way.route.end, way.route.height)
            figure.moved = True
        reached = target.id in figure.contacts
    if reached:
        harm.attack(table, position, figure, target, blow_at(position, figure, target))
    else:
        _open_fire(table, position, figure, target)


def _open_fire(table: Table, position: Position, figure: Figure, target: Figure) -> None:
    if gun := lone_shot_gun(position, figure, target):
        told = "{} fires the {} at {}."
        harm.announce(
            table, position, figure, target, told, figure.name, gun.attack.name, target.name
        )
        shoot(table, position, figure, gun.attack, target, Order("shoot"))


def possess(table: Table, position: Position, psyker: Figure) -> None:
    """Put a daemon in a psyker.

    Unless it serves Chaos, it goes over to the next side and attacks whoever is nearest.
    """
    state, own = position.state, psyker.side
    table.say("A daemon takes {}!", psyker.name)
    psyker.daemon, psyker.spells = state.turn, {}
    loyal = position.has(psyker, "chaos")
    if not loyal and (commissar := commissar_of(table, position, psyker)):
        told = "{} shoots {} at once."
        harm.announce(table, position, commissar, psyker, told, commissar.name, psyker.name)
        harm.take_out(table, position, psyker, commissar)
        return
    position.change_card(psyker, POSSESSED)
    psyker.daemon += possession_turns(table)
    table.say("The daemon will stay until the end of turn {}.", psyker.daemon)
    rivals = [side for side in position.sides_in_play() if side != own]
    if loyal or not rivals:
        return
    if psyker.aboard:
        set_down(position, psyker)
    position.scenario.on_fall(table, position, psyker)
    master = min(rivals, key=lambda side: (side - own) % len(position.sides))
    psyker.spent, psyker.fixed = 0, False
    _rampage(table, position, psyker, master)


def _rampage(table: Table, position: Position, psyker: Figure, master: int) -> None:
    """Hand a possessed psyker to the side `master`, and send it at the nearest figure."""
    table.side = master
    table.say("{} now moves it.", position.side_name(master))
    others = [f for f in position.figures if f.status in LIVE and f is not psyker]
    among = sorted(filter(position.on_foot, others), key=partial(position.gap, psyker))
    victim = _nearest(table, position, psyker, among)
    if victim and victim.side == master:
        # Friends are never in melee, so it attacks once before it changes sides.
        _turn_on(table, position, psyker, victim)
        victim = None
    _change_sides(position, psyker, master)
    if victim is None or psyker.contacts:
        return
    if not position.has_board:
        if table.confirm(f"Can {psyker.name} reach {victim.name}?", True):
            charge_into(table, position, psyker, victim, None)
    elif way := charge_way(position, psyker, victim):
        charge_into(table, position, psyker, victim, way)
    elif way := MoveRange(position, psyker).approach(victim):
        travel(table, position, psyker, way)
