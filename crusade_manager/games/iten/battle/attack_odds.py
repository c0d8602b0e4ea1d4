"""One attack with its exact odds, from the rules that the Resolver uses."""

from collections.abc import Mapping
from fractions import Fraction
from functools import cache, lru_cache
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from crusade_manager.battle.board import Point
from crusade_manager.battle.orders import Preview
from crusade_manager.core.dice import odds_of
from crusade_manager.core.words import signed
from crusade_manager.games.iten.battle.cards import StatCard
from crusade_manager.games.iten.battle.cover import OPEN, View
from crusade_manager.games.iten.battle.position import Position
from crusade_manager.games.iten.battle.state import LIVE, Figure
from crusade_manager.games.iten.combat import strikes
from crusade_manager.games.iten.combat.attacks import resolve
from crusade_manager.games.iten.combat.grit import Harm, passes
from crusade_manager.games.iten.combat.situations.wording import to_hit, to_strike
from crusade_manager.games.iten.combat.strikes import Circumstances, Cover, HitRoll, Save, Strike
from crusade_manager.games.iten.combat.vehicles import DAMAGE_TABLE, damage
from crusade_manager.games.iten.profiles import Attack, Profile

LORE_RANGE = 3
Odds = tuple[tuple[str, Fraction], ...]
_LABELS: dict[Harm, str] = {
    "out": "Taken out", "knocked-down": "Knocked down", "unharmed": "Unharmed", "miss": "Miss",
}  # fmt: skip
_WORTH = {
    "out": 1.0, "knocked-down": 0.4, "fire": 1.0, "explodes": 1.5, "engine": 0.4, "weapon": 0.35,
    "crew": 0.15, "armour": 0.1, "steering": 0.1, "gearbox": 0.2, "brakes": 0.15,
}  # fmt: skip
_STAYS_DOWN = 0.1
"""The worth of knocking down a figure that is down already."""


class AttackOdds(Struct, frozen=True, gc=False):
    """One shot or blow, worked out: what it needs, and the chance of each outcome."""

    attacker: StatCard
    attack: Attack
    melee: bool
    hit_roll: HitRoll
    strike: Strike | None
    """None against a vehicle."""
    outcomes: Odds
    """The first is of taking the target out."""
    out: float
    worth: float
    """To a bot, as a part of the target's points."""
    with_lore: Strike | None = None
    """The strike if a friend's Daemon Lore were in reach. None unless that would help."""


@lru_cache(maxsize=1 << 15)
def attack_odds(
    attacker: StatCard,
    attack: Attack,
    target: StatCard,
    how: Circumstances,
    melee: bool = False,
    share: int | None = None,
    sure_hits: int = 0,
) -> AttackOdds:
    """The odds of a shot, or with `melee` a blow, between two cards. They are cached."""
    striker = attacker.profile
    if target.vehicle:
        parts = striker, attack, target.unit, how
        hit_roll = strikes.blow_roll(*parts, share) if melee else strikes.shot_roll(*parts)
        return AttackOdds(attacker, attack, melee, hit_roll, None, *damage_odds(hit_roll.shortfall))

    def strike_in(how: Circumstances) -> Strike:
        if melee:
            return strikes.blow(striker, attack, target.profile, how, share)
        return replace(strikes.shot(striker, attack, target.profile, how), sure_hits=sure_hits)

    strike = strike_in(how)
    hit_roll, save = strike.hit_roll, strike.save
    grit = save.grit - save.modifier
    chances, out, worth = _harm_odds(hit_roll.needed, grit, save.reroll, sure_hits)
    if how.down:
        worth = out + _STAYS_DOWN * float(chances[1][1])
    helps = strikes.lore_would_help(striker, target.profile)
    with_lore = strike_in(replace(how, daemon_lore=True)) if helps else None
    return AttackOdds(attacker, attack, melee, hit_roll, strike, chances, out, worth, with_lore)


@lru_cache(maxsize=1024)
def _harm_odds(needed: int, grit: int, reroll: bool, sure_hits: int) -> tuple[Odds, float, float]:
    """The outcomes of an attack on a figure, the chance that it is out, and the worth."""
    chances = odds_of(resolve, Strike(HitRoll(needed), Save(grit, (), reroll), sure_hits))
    odds = tuple((label, chances.get(harm, Fraction(0))) for harm, label in _LABELS.items())
    return odds, float(odds[0][1]), _worth(chances)


@lru_cache(maxsize=256)
def damage_chances(shortfall: int) -> Mapping[str, float]:
    """The chance of each result on the vehicle damage table."""
    found = odds_of(damage, HitRoll(shortfall))
    return {result: float(found.get(result, 0)) for result in DAMAGE_TABLE}


@lru_cache(maxsize=256)
def damage_odds(shortfall: int) -> tuple[Odds, float, float]:
    """The outcomes of an attack on a vehicle, the chance of a wreck, and the worth."""
    chances: Mapping[Any, Fraction] = odds_of(damage, HitRoll(shortfall))
    miss, fire, blast = (chances.get(key, Fraction(0)) for key in ("miss", "fire", "explodes"))
    odds = (("Wrecked", fire + blast), ("Damaged", 1 - miss - fire - blast), ("Miss", miss))
    return odds, float(fire + blast), _worth(chances)


def _worth(chances: Mapping[Any, Fraction]) -> float:
    return sum(_WORTH.get(result, 0) * float(chance) for result, chance in chances.items())


@lru_cache(maxsize=256)
def chance_to_pass(profile: Profile, reroll: bool) -> Fraction:
    """The chance of passing a Grit roll that is only passed or failed."""
    return odds_of(passes, profile, "", reroll).get(True, Fraction(0))


@cache
def _plain_circumstances(
    cover: Cover,
    half_seen: bool,
    moved: bool,
    target_moved: bool,
    down: bool,
    helpers: int,
    outnumber: bool,
    quarry: bool,
) -> Circumstances:
    """One object for each set of circumstances, which is then quick to find odds by."""
    return Circumstances(
        cover=cover,
        half_seen=half_seen,
        moved=moved,
        target_moved=target_moved,
        down=down,
        helpers=helpers,
        outnumber=outnumber,
        quarry=quarry,
    )


def circumstances(
    position: Position,
    attacker: Figure,
    attack: Attack,
    target: Figure,
    seen: View = OPEN,
    helpers: int = 0,
    outnumber: bool = False,
    melee: bool = False,
) -> Circumstances:
    """Everything in the position that bears on one attack: movement, help and powers.

    Movement that has no bearing, as in `melee`, is left out so that fewer odds are worked out.
    """
    moved = evades = False
    if not melee:
        if attacker.moved or (attacker.aboard and position.has_moved(attacker)):
            moved = strikes.gains_by_standing(position.cards[attacker.card].unit)
        evades = position.cards[target.card].profile.speed > 0 and target.on_the_move
    how = _plain_circumstances(
        seen.cover, seen.half, moved, evades,
        target.status == "down", helpers, outnumber, attacker.quarry == target.id,
    )  # fmt: skip
    lore = "daemon-lore" in position.context.effects and position.has_board
    if lore and (friends := position.with_ability(attacker.side, "daemon-lore")):
        how = replace(how, daemon_lore=_any_within(position, attacker, friends, LORE_RANGE))
    if position.state.shadows and in_shadows(position, target):
        how = replace(how, zone_of_shadows=True)
    if attacker.spells or target.spells:
        return _under_powers(position, attacker, attack, target, how)
    return how


def _any_within(position: Position, figure: Figure, others: list[Figure], inches: float) -> bool:
    return any(position.within(figure, other, inches) for other in others)


def _under_powers(
    position: Position, attacker: Figure, attack: Attack, target: Figure, how: Circumstances
) -> Circumstances:
    def charmed(power: str) -> bool:
        touched = attacker.charmed.get(power) == attack.weapon
        return touched and position.affected_by(attacker, power)

    return replace(
        how,
        blessed_weapon=charmed("bless-weapon"),
        venom=charmed("venom") and not position.immune_to_powers(target),
        warpstare=warpstare_reaches(position, attacker, target),
        blessed_armour=position.affected_by(target, "bless-armour"),
        true_grit=position.affected_by(target, "true-grit"),
    )


def warpstare_reaches(position: Position, psyker: Figure, target: Figure) -> bool:
    """Whether a psyker's Warpstare lets it see the target through any cover."""
    return (
        position.affected_by(psyker, "warpstare")
        and position.within(psyker, target, position.power_inches(psyker, "warpstare"))
        and not position.immune_to_powers(target)
    )


def in_shadows(position: Position, figure: Figure) -> bool:
    """Whether a Zone of Shadows covers the figure.

    On a real table only the psyker is known to be covered: the players give the others soft cover.
    """
    for psyker in map(position.figure, position.state.shadows):
        if psyker.status in LIVE and "zone-of-shadows" in psyker.spells:
            inches = position.power_inches(psyker, "zone-of-shadows")
            if psyker is figure or (position.has_board and position.within(psyker, figure, inches)):
                return not position.immune_to_powers(figure)
    return False


def attack_preview(odds: AttackOdds, text: str = "", path: tuple[Point, ...] = ()) -> Preview:
    """An attack as a player sees it before ordering it: the odds, and each modifier."""
    hit_roll = odds.hit_roll
    working = [to_strike(odds.strike) if odds.strike else to_hit(hit_roll)]
    if not (odds.strike and odds.strike.sure_hits):
        working += [f"{name} {signed(amount)} to hit" for name, amount in hit_roll.bonuses]
        if hit_roll.armour:
            working.append(f"Armour {hit_roll.armour}+")
        working += [f"{name} {signed(amount)} armour" for name, amount in hit_roll.protection]
    if odds.strike:
        working += [f"{name} {signed(n)} on the Grit die" for name, n in odds.strike.save.parts]
    return Preview(text=text, path=path, odds=odds.outcomes, working=tuple(working))
