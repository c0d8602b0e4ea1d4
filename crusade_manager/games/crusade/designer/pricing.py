"""The price formula: a model's body, its abilities, and its attacks scaled by how long it lasts.

Two things hold for every design. A drawback that cannot apply refunds nothing, and a model that is
at least as good as another never costs less.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import Generic, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from crusade_manager.core.catalogue import Catalogue
from crusade_manager.core.lists import Unit
from crusade_manager.core.prices import PriceLine
from crusade_manager.core.words import counted
from crusade_manager.games.crusade.designer import attack_prices, entries
from crusade_manager.games.crusade.designer.ability_prices import OF_MOVEMENT, ability_lines
from crusade_manager.games.crusade.designer.attack_prices import AttackWorth, share, whole_points
from crusade_manager.games.crusade.designer.loadout import Loadout, T, W, loadout_of, with_draft
from crusade_manager.games.crusade.designer.overlaps import Overlaps, Parts, usual_entries

F = TypeVar("F", bound=entries.BaseFormula)

USUAL_MOVE = 6
USUAL_HANDS = 2
WEAK_MELEE = 0.25
"""The part of their price that missing melee dice refund, since a model can keep out of melee."""


class Bearer(Struct, Generic[T], frozen=True, kw_only=True):
    """What the price of an attack takes from the model that makes it. The default is nobody."""

    troop: T | None = None
    staying: int = 0
    """The percentage that its protection adds."""
    pace: int = 0
    """The percentage that its move adds to its melee dice."""
    moves: bool = True
    melee: tuple[tuple[str, int], ...] = ()
    """The advantages that all its melee dice enjoy."""
    shots: tuple[tuple[str, int], ...] = ()
    """The advantages that all its guns enjoy."""


class Tariff(Struct, Generic[T, W, F], frozen=True, kw_only=True, eq=False):
    """The price formula, given the parts of it that are one game's own."""

    troop: type[T]
    weapon: type[W]
    formula: type[F]
    overlaps: Overlaps
    body: Callable[[F, T], Iterable[tuple[str, float]]]
    """The label and the tenths of a point of each value that only this game has."""
    steps: Callable[[T], int]
    """How far its protection is above the usual model's."""
    pools: Callable[[F, W, T | None], Iterable[AttackWorth]]
    """A weapon's dice, and each smaller pool of them. The dearest is paid for, since more dice
    also fail more often."""
    results: Callable[[F, W | T], Parts]
    """What the results of a weapon, or of bare hands, add."""
    unarmed: Callable[[T], float]
    usual_melee: float
    """The unarmed strength that every model has for nothing."""
    melee_uses: tuple[entries.Use, ...]
    """The classes of weapon that add their dice in melee."""
    shamble: int
    """The inches that a model with Shamble moves on average, whatever its Move."""
    idle: Callable[[Loadout[T, W]], Iterable[str]]
    """The rules of the game's own drawbacks that would take nothing from this model."""

    def rates(self, catalogue: Catalogue) -> F:
        """The coefficients that are in force."""
        return catalogue.all(self.formula)[-1]

    def loadout(self, catalogue: Catalogue, unit: Unit) -> Loadout[T, W]:
        return loadout_of(catalogue, unit, self.troop, self.weapon)

    def lines(self, catalogue: Catalogue, loadout: Loadout[T, W]) -> tuple[PriceLine, ...]:
        """The whole price of one model. A price that someone set shows as the difference."""
        rates = self.rates(catalogue)
        lines = self._formula_lines(catalogue, loadout)
        listed = catalogue.get(loadout.troop.id, self.troop)
        if listed.cost is not None:
            bare = self.formula_price(catalogue, Unit(type=listed.id))
            label = f"To match its type's set price of {listed.cost}"
            lines.append(PriceLine(label, listed.cost - bare, listed.is_estimate("cost")))
        if loadout.price is not None:
            lines.append(
                PriceLine(f"To match your price of {loadout.price}", loadout.price - _total(lines))
            )
        elif (short := (rates.least if listed.cost is None else 0) - _total(lines)) > 0:
            lines.append(PriceLine("To reach the minimum price", short, bool(rates.estimate)))
        return tuple(lines)

    def formula_price(self, catalogue: Catalogue, unit: Unit) -> int:
        """One model's price before the least price, and any that is set for it or its type."""
        return _total(self._formula_lines(catalogue, self.loadout(catalogue, unit)))

    def troop_price(self, catalogue: Catalogue, troop: T) -> int:
        """A type's price by the formula and without gear, whatever price its entry sets."""
        return max(self.formula_price(with_draft(catalogue, troop), Unit(type=troop.id)), 0)

    def equipment_price(self, catalogue: Catalogue, item: entries.Equipment) -> int:
        """The price of what an item gives, whatever price its entry sets."""
        given = catalogue.among(item.grants, entries.BaseAbility)
        return sum(self.overlaps.parts(catalogue, given).values())

    def weapon_price(self, catalogue: Catalogue, weapon: W, bearer: Bearer[T] | None = None) -> int:
        """A weapon's price by the formula, whatever price its entry sets."""
        rates, bearer = self.rates(catalogue), bearer or Bearer()
        parts = _parts(self, catalogue, weapon)
        pools = tuple(self.pools(rates, weapon, bearer.troop))
        tenths, least = 0.0, 1
        if weapon.use in self.melee_uses:
            percent = attack_prices.melee_percent(parts | dict(bearer.melee))
            tenths = max(attack_prices.worth(pool, percent) for pool in pools) * rates.melee
            tenths *= share(bearer.pace)
        if weapon.use != "melee":
            parts = parts | dict(bearer.shots)
            for pool in pools:
                percent = attack_prices.shot_percent(rates, weapon, parts, bearer.moves, pool.dice)
                tenths = max(tenths, attack_prices.worth(pool, percent) * rates.ranged)
            if "artillery" in parts:
                least = max(least, rates.least_artillery)
        return max(whole_points(tenths * share(bearer.staying)), least)

    def implied(self, catalogue: Catalogue) -> list[str]:
        """The ids of the entries that a model can be priced by without having them."""
        overlaps = self.overlaps
        rules = ["ignore-front-cover", "reroll-opponent", "sniper"]
        rules += (rule for included in overlaps.includes.values() for rule in included)
        rules += (*overlaps.in_melee.values(), *overlaps.in_shots.values())
        abilities = usual_entries(catalogue, entries.BaseAbility, rules)
        effects = usual_entries(catalogue, entries.BaseEffect, rules)
        sizes = (size for size in entries.SIZES if size in catalogue)
        return [*sizes, *(entry.id for entry in (*abilities, *effects))]

    def _formula_lines(self, catalogue: Catalogue, loadout: Loadout[T, W]) -> list[PriceLine]:
        """The formula's lines. Drawbacks to movement refund no more than the move is worth."""
        move = self.shamble if "shamble" in loadout.rules else loadout.troop.move
        lines = self._lines_at(catalogue, loadout, move)
        artillery = any("artillery" in _parts(self, catalogue, w) for w in loadout.weapons)
        if not (artillery or loadout.rules & {"heavy", *OF_MOVEMENT}):
            return lines
        short = _total(self._lines_at(catalogue, loadout, 0)) - _total(lines)
        if short > 0:
            estimate = bool(self.rates(catalogue).estimate)
            lines.append(PriceLine("Limit on refunds for slowness", short, estimate))
        return lines

    def _lines_at(self, catalogue: Catalogue, loadout: Loadout[T, W], move: int) -> list[PriceLine]:
        bearer = self._bearer(catalogue, loadout, move)
        abilities = self._ability_lines(catalogue, loadout, move > 0)
        equipment = []
        for item in loadout.equipment:
            given = [abilities.pop(key) for key in item.grants if key in abilities]
            line = PriceLine(
                item.name, _total(given), any(line.estimate for line in given), item.id
            )
            equipment.append(_listed_line(item) or line)
        weapons = [_weapon_line(self, catalogue, weapon, bearer) for weapon in loadout.weapons]
        body = self._body_lines(catalogue, loadout.troop, bearer, move)
        lines = [*body, *abilities.values(), *weapons, *equipment]
        armed = zip(loadout.weapons, weapons, strict=True)
        guns = [line.points for weapon, line in armed if weapon.use != "melee"]
        rates = self.rates(catalogue)
        least = whole_points(10 * rates.least_bearer * share(bearer.staying))
        short = least + max(guns, default=0) - _total(lines)
        if short > 0 and guns and rates.least_bearer and loadout.troop.cost is None:
            lines.append(PriceLine("To reach the minimum with a gun", short, bool(rates.estimate)))
        return lines

    def _bearer(self, catalogue: Catalogue, loadout: Loadout[T, W], move: int) -> Bearer[T]:
        overlaps, troop, rules = self.overlaps, loadout.troop, loadout.rules
        arms: list[W | T] = [troop, *(w for w in loadout.weapons if w.use in self.melee_uses)]
        each = [_parts(self, catalogue, arm) for arm in arms]
        in_melee = [effect for rule, effect in overlaps.in_melee.items() if rule in rules]
        if sum("reroll" in parts for parts in each) > 1:
            in_melee.append("reroll-opponent")
        melee: Parts = {}
        for parts in (*each, overlaps.effect_parts(catalogue, (), *in_melee)):
            for rule in overlaps.whole_melee & parts.keys():
                melee[rule] = max(parts[rule], melee.get(rule, 0))
        in_shots = (effect for rule, effect in overlaps.in_shots.items() if rule in rules)
        rates = self.rates(catalogue)
        return Bearer(
            troop=troop,
            staying=max(rates.staying * self.steps(troop), attack_prices.LEAST_SHARE - 100),
            pace=rates.pace * (move - USUAL_MOVE),
            moves=move > 0,
            melee=tuple(melee.items()),
            shots=tuple(overlaps.effect_parts(catalogue, (), *in_shots).items()),
        )

    def _body_lines(
        self, catalogue: Catalogue, troop: T, bearer: Bearer[T], move: int
    ) -> Iterator[PriceLine]:
        rates = self.rates(catalogue)
        percent = attack_prices.body_percent(_parts(self, catalogue, troop) | dict(bearer.melee))
        melee = (self.unarmed(troop) * share(percent) - self.usual_melee) * rates.melee
        if melee > 0:
            melee *= share(bearer.staying) * share(bearer.pace)
        else:
            melee *= WEAK_MELEE
        values = (
            (f'Move {move}"', (move - USUAL_MOVE) * rates.move),
            *self.body(rates, troop),
            ("Unarmed melee", melee),
            (f"Psy level {troop.psy}", troop.psy * rates.psy),
            (counted(troop.hands, "hand"), max(troop.hands - USUAL_HANDS, 0) * rates.hand),
        )
        estimate = bool(rates.estimate)
        yield PriceLine("Basic model", whole_points(rates.body), estimate)
        for label, tenths in values:
            if points := whole_points(tenths):
                yield PriceLine(label, points, estimate)

    def _ability_lines(
        self, catalogue: Catalogue, loadout: Loadout[T, W], moves: bool
    ) -> dict[str, PriceLine]:
        """A gun that ignores range does all that Sniper would, so its bearer pays for that too."""
        labels = {ability: ability.name for ability in loadout.abilities}
        guns = (weapon for weapon in loadout.weapons if weapon.use != "melee")
        if any("ignore-range" in _parts(self, catalogue, gun) for gun in guns):
            for sniper in usual_entries(catalogue, entries.BaseAbility, ["sniper"]):
                labels.setdefault(sniper, f"{sniper.name} (its gun ignores range)")
        idle = {*self.idle(loadout), *(() if moves else OF_MOVEMENT)}
        return ability_lines(self.overlaps, catalogue, labels, idle)


@lru_cache(maxsize=1024)
def _parts(tariff: Tariff[T, W, F], catalogue: Catalogue, attack: W | T) -> Parts:
    """What the effects and results of a weapon, or of bare hands, add to its price."""
    lobbed = isinstance(attack, entries.BaseWeapon) and attack.use == "grenade"
    implied = ["ignore-front-cover"] if lobbed else []
    effects = tariff.overlaps.effect_parts(catalogue, attack.effects, *implied)
    return effects | tariff.results(tariff.rates(catalogue), attack)


@lru_cache(maxsize=4096)
def _weapon_line(
    tariff: Tariff[T, W, F], catalogue: Catalogue, weapon: W, bearer: Bearer[T]
) -> PriceLine:
    if listed := _listed_line(weapon):
        return listed
    price, why = tariff.weapon_price(catalogue, weapon, bearer), ""
    if bearer.staying:
        plain = tariff.weapon_price(catalogue, weapon, replace(bearer, staying=0))
        why = "" if price == plain else _staying_in_words(plain, bearer.staying)
    return PriceLine(weapon.name, price, bool(tariff.rates(catalogue).estimate), weapon.id, why)


def _staying_in_words(plain: int, percent: int) -> str:
    """Why a weapon that costs `plain` on a model of usual protection costs this one otherwise."""
    change, falls = ("more", "later") if percent > 0 else ("less", "sooner")
    return (
        f"It costs {counted(plain, 'pt')} on a model of usual protection, and {abs(percent)}%"
        f" {change} on this one, which is likely to fall {falls}."
    )


def _listed_line(item: entries.Gear) -> PriceLine | None:
    """The line of an item whose entry sets its price."""
    if item.cost is None:
        return None
    return PriceLine(item.name, item.cost, item.is_estimate("cost"), item.id)


def _total(lines: Iterable[PriceLine]) -> int:
    return sum(line.points for line in lines)
