"""The psyker powers, and possession (8.0)."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import lru_cache
from math import dist

from msgspec import Struct
from msgspec.structs import replace

from crusade_manager.battle.board import Point
from crusade_manager.battle.geometry.facing import ahead, bearing
from crusade_manager.battle.offers import if_legal, with_legal_targets
from crusade_manager.battle.orders import Command, Order, OrderRequest, Preview
from crusade_manager.battle.picture import Zone
from crusade_manager.battle.planning import PlannedOrder, Verb
from crusade_manager.battle.table import Table
from crusade_manager.core.dice import Option, odds_of
from crusade_manager.core.errors import Refusal
from crusade_manager.games.iten.battle.attack_odds import attack_preview, chance_to_pass
from crusade_manager.games.iten.battle.guns import checked_view, cover_fields, possible_victims
from crusade_manager.games.iten.battle.harm import announce
from crusade_manager.games.iten.battle.move_range import MoveRange
from crusade_manager.games.iten.battle.orders import forced_attacks
from crusade_manager.games.iten.battle.orders.commands import at_foes, at_points
from crusade_manager.games.iten.battle.orders.moves import finish_move, usable_powers
from crusade_manager.games.iten.battle.places import point_of, points_around
from crusade_manager.games.iten.battle.position import Position
from crusade_manager.games.iten.battle.requests import MOVE
from crusade_manager.games.iten.battle.shots import shoot, shot_at
from crusade_manager.games.iten.battle.state import Figure, Lane
from crusade_manager.games.iten.catalogue import Power
from crusade_manager.games.iten.combat.psykers import power_test, resists
from crusade_manager.games.iten.combat.strikes import TRUE_GRIT, WARPFIRE
from crusade_manager.games.iten.profiles import Profile

LEAD_RADIUS, LANE_LENGTH, SHADOW_STEP = 6, 6, 12
ON_A_WEAPON = ("bless-weapon", "venom")


class Casting(Struct, frozen=True):
    """One psyker's attempt to use a power, with the order that says on whom or where."""

    position: Position
    psyker: Figure
    power: Power
    order: Order

    def lay(self, figure: Figure, longer: int = 0) -> None:
        """Put the power on a figure for its usual number of turns, and so many `longer`."""
        figure.spells[self.power.effect] = max(self.power.turns, 1) + longer

    def affectable(self, figure: Figure) -> Figure:
        """The figure itself. Refuses one on which no power works."""
        if not self.position.open_to_powers(figure):
            raise Refusal(f"no power works on {figure.name}")
        return figure


@lru_cache(maxsize=256)
def power_odds(profile: Profile) -> tuple[Fraction, Fraction]:
    """The chances that a power works, and that its user is possessed."""
    odds = odds_of(power_test, profile)
    return odds.get("works", Fraction(0)), odds.get("possessed", Fraction(0))


def chance_to_succumb(position: Position, figure: Figure) -> Fraction:
    """The chance that a figure fails to resist a power."""
    return _chance_to_fail(
        position.grit_profile(figure), position.has(figure, "rerolls-resistance")
    )


@lru_cache(maxsize=256)
def _chance_to_fail(profile: Profile, reroll: bool) -> Fraction:
    return 1 - chance_to_pass(profile, reroll)


def _resisted(table: Table, casting: Casting, victim: Figure) -> bool:
    """Roll a victim's resistance if the power allows it, and say whether it held."""
    table.side = victim.side
    held = casting.power.resisted and resists(table, casting.position.grit_profile(victim))
    table.say("{} {}.", victim.name, "resists" if held else "succumbs")
    return held


def _on_self(casting: Casting) -> PlannedOrder:
    def do(_: Table) -> None:
        casting.lay(casting.psyker)
        shadows = casting.position.state.shadows
        if casting.power.effect == "zone-of-shadows" and casting.psyker.id not in shadows:
            shadows.append(casting.psyker.id)

    return PlannedOrder(do)


def _by_touch(casting: Casting) -> PlannedOrder:
    position, psyker, effect = casting.position, casting.psyker, casting.power.effect
    friend = casting.affectable(position.figure(casting.order.target))
    if friend not in position.friends(psyker.side) or not position.within(psyker, friend):
        raise Refusal(f"{psyker.name} is not touching {friend.name}")

    def do(table: Table) -> None:
        casting.lay(friend)
        if effect in ON_A_WEAPON:
            card = position.card(friend)
            foes = position.foes(friend.side)
            close = position.has_board and any(position.within(friend, foe, 2) for foe in foes)
            weapons = card.melee_weapons + card.guns if close else card.guns + card.melee_weapons
            options = [Option(w.weapon or "hands", w.name) for w in weapons if friend.can_use(w)]
            key = table.choose("Which weapon?", options, options[0].key)
            friend.charmed[effect] = "" if key == "hands" else key
        table.say("It settles on {}.", friend.name)

    if _gains_nothing(position, friend, effect):
        text = f"{friend.name} has Grit {TRUE_GRIT}+ already, so this can only do harm."
        return PlannedOrder(do, lambda: Preview(text=text))
    return PlannedOrder(do)


def _gains_nothing(position: Position, friend: Figure, effect: str) -> bool:
    return effect == "true-grit" and position.profile(friend).grit <= TRUE_GRIT


def _warpfire(casting: Casting) -> PlannedOrder:
    position, psyker, order = casting.position, casting.psyker, casting.order
    target = position.foe(psyker, order.target)
    if position.is_carrying(psyker):
        raise Refusal(f"{psyker.name} cannot shoot while carrying anything")
    if position.immune_to_powers(target):
        raise Refusal(f"no power works on {target.name}")
    seen = checked_view(position, psyker, WARPFIRE, order)

    def do(table: Table) -> None:
        announce(
            table, position, psyker, target, "{} hurls Warpfire at {}.", psyker.name, target.name
        )
        shoot(table, position, psyker, WARPFIRE, target, replace(order, others=()))

    def preview() -> Preview:
        found = attack_preview(shot_at(position, psyker, WARPFIRE, target, seen))
        among = len(possible_victims(position, psyker, target))
        return replace(found, odds=tuple((label, p / among) for label, p in found.odds[:2]))

    return PlannedOrder(do, preview)


def _dominatus(casting: Casting) -> PlannedOrder:
    position, psyker = casting.position, casting.psyker
    victim = casting.affectable(position.foe(psyker, casting.order.target))
    if not position.within(psyker, victim, casting.power.inches):
        raise Refusal("the target is out of range")
    friends = forced_attacks.nearest_friends(position, victim, victim.side)
    if victim.status != "ready" or not friends:
        raise Refusal(f"{victim.name} has no friend that it could attack")

    def do(table: Table) -> None:
        if not _resisted(table, casting, victim):
            forced_attacks.dominate(table, position, victim, psyker)

    odds = (("Dominated", chance_to_succumb(position, victim)),)
    return PlannedOrder(do, lambda: Preview(odds=odds))


def foes_in_lead_radius(position: Position, psyker: Figure, at: Point) -> list[Figure]:
    """The foes that Feet of Lead would catch if it were centred on a point."""
    return [
        foe
        for foe in position.foes(psyker.side)
        if position.ground.gap(at, position.spot(foe), position.card(foe).radius) <= LEAD_RADIUS
        and position.open_to_powers(foe)
    ]


def _feet_of_lead(casting: Casting) -> PlannedOrder:
    position, psyker = casting.position, casting.psyker
    at = point_of(position, casting.order) if position.has_board else None
    if at and position.ground.gap(position.spot(psyker), at, 0.5) > casting.power.inches:
        raise Refusal("that point is out of range")

    def do(table: Table) -> None:
        if at:
            caught = foes_in_lead_radius(position, psyker, at)
        else:
            caught = position.pick_all(table, 'Who is within 6"?')
        for foe in caught:
            affected = foe.side != psyker.side and position.open_to_powers(foe)
            if affected and not _resisted(table, casting, foe):
                # It counts down as the victim's own move starts, and must outlast that.
                casting.lay(foe, longer=1)

    def preview() -> Preview:
        if at is None:
            return Preview()
        caught = foes_in_lead_radius(position, psyker, at)
        odds = tuple((f"{foe.name} slowed", chance_to_succumb(position, foe)) for foe in caught)
        return Preview(zones=(Zone("Feet of Lead", at, LEAD_RADIUS),), odds=odds)

    return PlannedOrder(do, preview)


def _path_of_light(casting: Casting) -> PlannedOrder:
    position, psyker = casting.position, casting.psyker
    if not position.has_board:
        return _on_self(casting)
    start, toward = position.spot(psyker), point_of(position, casting.order)
    heading = bearing(start, toward)
    ground = position.ground
    if toward == start or not any(ground.cover_at(ahead(start, heading, n)) for n in (0, 1, 2)):
        raise Refusal("the path must lead through cover that is right beside the psyker")
    lane = Lane(start, ground.snap(ahead(start, heading, LANE_LENGTH + 0.5)), psyker.id)

    def do(_: Table) -> None:
        casting.lay(psyker)
        position.state.lanes.append(lane)

    zone = Zone("Path of Light", lane.end, 0.5, tail=(*start, 0.5))
    return PlannedOrder(do, lambda: Preview(zones=(zone,)))


def _path_of_shadows(casting: Casting) -> PlannedOrder:
    position, psyker = casting.position, casting.psyker
    if psyker.spent or psyker.aboard or psyker.fixed:
        raise Refusal("the Path of Shadows is taken in place of a move on foot")
    at, ground = point_of(position, casting.order) if position.has_board else None, position.ground
    if at:
        start = position.spot(psyker)
        if ground.cover_at(start, psyker.height) or ground.cover_at(at):
            raise Refusal("the Path of Shadows starts and ends in the open")
        if ground.gap(start, at, 0) > SHADOW_STEP:
            raise Refusal(f'the Path of Shadows is {SHADOW_STEP}" long')
        moves = MoveRange(position, psyker, SHADOW_STEP)
        taken, avoid = moves.discs(0)
        if not (ground.free(at, moves.mover, taken + avoid) and moves.may_end(at, 0)):
            raise Refusal(f"{psyker.name} cannot stand there")

    def do(table: Table) -> None:
        far = f' {dist(position.spot(psyker), at):.0f}" away' if at else ""
        table.say("{} steps out of the shadows{}.", psyker.name, far)
        position.place(psyker, at)
        psyker.moved = True
        finish_move(position, psyker)
        if at:
            position.scenario.on_arrival(table, position, psyker)

    return PlannedOrder(do, lambda: Preview(path=(position.spot(psyker), at) if at else ()))


def _unknown(casting: Casting) -> PlannedOrder:
    """Plan a home-made power, whose effect is left to the umpire."""
    return PlannedOrder(lambda table: table.say("Its effect is the umpire's to apply."))


_EFFECTS: dict[str, Callable[[Casting], PlannedOrder]] = {
    "bless-armour": _by_touch,
    "bless-weapon": _by_touch,
    "true-grit": _by_touch,
    "venom": _by_touch,
    "levitate": _on_self,
    "mask-of-death": _on_self,
    "warpstare": _on_self,
    "zone-of-shadows": _on_self,
    "warpfire": _warpfire,
    "dominatus": _dominatus,
    "feet-of-lead": _feet_of_lead,
    "path-of-light": _path_of_light,
    "path-of-shadows": _path_of_shadows,
}


def _cast(position: Position, request: OrderRequest, order: Order) -> PlannedOrder:
    psyker = position.actor(request, order)
    power = next((p for p in usable_powers(position, psyker) if p.id == order.option), None)
    if power is None:
        raise Refusal(f"{psyker.name} cannot use that power now")
    if position.immune_to_powers(psyker):
        raise Refusal(f"an Untouchable smothers the powers of {psyker.name}")
    effect = _EFFECTS.get(power.effect, _unknown)(Casting(position, psyker, power, order))

    def do(table: Table) -> None:
        psyker.cast = True
        table.say("{} calls on {}.", psyker.name, power.name)
        outcome = power_test(table, position.grit_profile(psyker))
        if outcome == "works":
            effect.do(table)
            psyker.done = psyker.done or bool(psyker.spent) or psyker.fixed
            return
        psyker.drained = psyker.done = True
        if outcome == "fails":
            table.say(
                "{} has failed to use {}, and can do no more this turn.", psyker.name, power.name
            )
        else:
            forced_attacks.possess(table, position, psyker)

    def preview() -> Preview:
        works, taken = power_odds(position.grit_profile(psyker))
        found = effect.preview()
        warning = found.text if _EFFECTS.get(power.effect) is _by_touch else ""
        odds = [(label, chance * works) for label, chance in found.odds]
        odds += [("The power works", works), ("Possessed", taken)]
        return replace(found, text=warning or power.reminder, odds=tuple(odds))

    return PlannedOrder(do, preview)


def _offers(position: Position, request: OrderRequest, psyker: Figure) -> Iterator[Command]:
    for power in usable_powers(position, psyker):
        order, rule = Order("cast", psyker.id, option=power.id), _EFFECTS.get(power.effect)
        command = Command(label=power.name, order=order, help=power.reminder, risky=True)
        reach = {"feet-of-lead": power.inches, "path-of-light": 3, "path-of-shadows": SHADOW_STEP}
        if rule is _by_touch:
            friends = position.friends(psyker.side)
            friends.sort(key=lambda friend: _gains_nothing(position, friend, power.effect))
            yield from with_legal_targets(position, request, command, (f.id for f in friends))
        elif rule in (_warpfire, _dominatus):
            command = replace(command, fields=cover_fields(position) if rule is _warpfire else ())
            yield from at_foes(position, request, command)
        elif position.has_board and power.effect in reach:
            spacing = 1 if position.on_grid or reach[power.effect] < 6 else 2
            points = points_around(position, position.spot(psyker), reach[power.effect], spacing)
            yield from at_points(position, request, replace(command, spacing=spacing), points)
        else:
            yield from if_legal(position, request, command)


VERBS = {"cast": Verb((MOVE,), _cast, _offers)}
