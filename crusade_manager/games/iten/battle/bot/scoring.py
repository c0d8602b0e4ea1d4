"""The bot's estimates of what attacks are worth. Those between two kinds of figure are cached."""

from functools import lru_cache
from itertools import repeat

from msgspec import Struct
from msgspec.structs import replace

from crusade_manager.games.iten.battle.attack_odds import AttackOdds, attack_odds, damage_chances
from crusade_manager.games.iten.battle.cards import StatCard
from crusade_manager.games.iten.battle.position import Position
from crusade_manager.games.iten.battle.state import LIVE, Figure
from crusade_manager.games.iten.combat.strikes import COVER, IN_THE_OPEN, Circumstances
from crusade_manager.games.iten.profiles import Attack, has_blast

PLATE, ENGINE, GUNS = 0.06, 0.1, 0.4
"""What a vehicle loses with each, as a part of its points."""
HIT_THROUGH, BLAST, STRANDED = 0.3, 0.5, 0.25
"""What a rider loses by each, as a part of its value."""
Firepower = tuple[tuple[float, tuple[float, ...]], ...]
"""Each gun's range, and a shot's worth against cover of 0 to 4. The strongest gun is first."""


@lru_cache(maxsize=1 << 13)
def firepower(shooter: StatCard, target: StatCard, moved: bool = False) -> Firepower:
    """What each of a figure's guns can expect to do to a target with one shot.

    After a move, a weapon that needs a crew is left out.
    """
    in_the_open = Circumstances(moved=moved, target_moved=True)
    hows = [replace(in_the_open, cover=cover) for cover in COVER]
    hows.append(replace(hows[-1], half_seen=True))
    carried = shooter.vehicle or "powered" in shooter.unit.effects
    found = [
        (float(gun.range), tuple(_worth(shooter, gun, target, how) for how in hows))
        for gun in shooter.guns
        if not (has_blast(gun) and gun.uses == 1)
        and (carried or not (moved and "crewed" in gun.traits))
    ]
    return tuple(sorted(found, key=lambda gun: -gun[1][0]))


def _worth(shooter: StatCard, gun: Attack, target: StatCard, how: Circumstances) -> float:
    """The worth of one shot. It is never 0, since any gun can join a Torrent of Fire."""
    gunner = replace(how, helpers=2) if shooter.vehicle else how
    return max(attack_odds(shooter, gun, target, gunner).worth, 0.02)


def worth_at(guns: Firepower, gap: float, cover: int) -> float:
    """The worth of a shot at this range and cover, from the strongest gun that reaches."""
    for reach, worths in guns:
        if gap <= reach:
            return worths[cover]
    return 0


def blow_worth(card: StatCard, foe: StatCard) -> float:
    """The worth of one unaided blow. A vehicle strikes none."""
    if card.vehicle:
        return 0
    return attack_odds(card, card.melee_weapons[0], foe, IN_THE_OPEN, True).worth


@lru_cache(maxsize=1 << 13)
def prefers_melee(card: StatCard, foe: StatCard) -> bool:
    """Whether it does better against this foe in melee than at range."""
    guns = firepower(card, foe)
    if card.vehicle or not guns:
        return True
    dealt, taken = blow_worth(card, foe), blow_worth(foe, card)
    pays = dealt * (foe.points + 10) > 0.6 * taken * (card.points + 10)
    return pays and dealt > 1.4 * guns[0][1][1]


@lru_cache(maxsize=1 << 13)
def pistol_worth(card: StatCard, foe: StatCard) -> float:
    """The worth of the best shot that it could take as it charges."""
    pistols = (gun for gun in card.guns if "pistol" in gun.traits)
    return max((attack_odds(card, gun, foe, IN_THE_OPEN).worth for gun in pistols), default=0)


class Matchup(Struct, frozen=True):
    """What two figures can do to each other."""

    still: Firepower
    """Its own guns if it stays put, as `moving` is after a move."""
    moving: Firepower
    theirs: Firepower
    longest: float
    charge_reach: float
    """The reach of the foe's charge."""
    melee_deficit: float
    """By how much the foe's blow outweighs its own."""


@lru_cache(maxsize=1 << 13)
def matchup(card: StatCard, foe: StatCard, armed: bool, foe_stands: bool) -> Matchup:
    """What two cards can do to each other. A figure that is not `armed` cannot shoot."""
    still, moving = (firepower(card, foe, moved) if armed else () for moved in (False, True))
    theirs = firepower(foe, card) if foe_stands else ()
    melee_deficit = 0.0
    if foe_stands and not foe.vehicle and not prefers_melee(card, foe):
        melee_deficit = max(blow_worth(foe, card) - blow_worth(card, foe), 0)
    charge_reach = float(foe.profile.move if melee_deficit else -1)
    longest = max([charge_reach, *(reach for reach, _ in still + theirs)])
    return Matchup(still, moving, theirs, longest, charge_reach, melee_deficit)


def expected_points(position: Position, odds: AttackOdds, foe: Figure) -> float:
    """The points that an attack should win. A retinue's vehicle can lose only what it still has."""
    if odds.strike or not foe.origin:
        return odds.worth * position.scenario.value(position, foe)
    chance, points = damage_chances(odds.hit_roll.shortfall), position.points(foe)
    won = (odds.out + PLATE * chance["armour"]) * points
    if riders := [position.value(rider) for rider in position.riders(foe)]:
        hurt = HIT_THROUGH * chance["crew"] / len(riders) + BLAST * chance["explodes"]
        won += (hurt + STRANDED * odds.out) * sum(riders)
        if guns := position.mounted_guns(foe):
            won += GUNS * points * (odds.out + chance["weapon"] / len(guns))
        if "engine" not in foe.faults:
            won += ENGINE * points * chance["engine"]
    return won


def threat(position: Position, foe: Figure, side: int) -> float:
    """The points that a foe left free should take in a turn, from an average figure of `side`."""
    victims = [f.card for f in position.figures if f.side == side and f.status in LIVE]
    risks = map(
        _points_at_risk, repeat(position.card(foe)), map(position.cards.__getitem__, victims)
    )
    return sum(risks) / (len(victims) or 1)


@lru_cache(maxsize=1 << 13)
def _points_at_risk(card: StatCard, victim: StatCard) -> float:
    """The points that a card should take from a victim with its best blow or shot."""
    guns = firepower(card, victim)
    return max(guns[0][1][1] if guns else 0, blow_worth(card, victim)) * victim.points
