"""What a figure can fire now, and at whom."""

from enum import Enum
from functools import lru_cache

from msgspec import Struct

from crusade_manager.battle.order_fields import choice, chosen, flag, is_ticked
from crusade_manager.battle.orders import Order
from crusade_manager.core.errors import Refusal
from crusade_manager.core.fields import Field
from crusade_manager.games.iten.battle.attack_odds import warpstare_reaches
from crusade_manager.games.iten.battle.cards import StatCard
from crusade_manager.games.iten.battle.cover import OPEN, View
from crusade_manager.games.iten.battle.position import Position
from crusade_manager.games.iten.battle.sight import friend_in_the_way, view
from crusade_manager.games.iten.battle.state import Figure
from crusade_manager.games.iten.combat.strikes import COVER
from crusade_manager.games.iten.profiles import Attack, has_blast

STEADY_SPEED = 6
"""The most inches that a vehicle may move if its riders are to fire their own guns."""
CREW_RANGE = 2
"""How near a crewed weapon's second figure must be."""
HULK_FLAME = 4
"""A flamer's range on a hulk, in squares."""
_MOUNTED = "mounted "
"""Opens the key of a vehicle's gun in `Order.option`."""
_TABLE_COVER = choice("cover", "Cover", {"none": "None", "soft": "Soft, +1", "hard": "Hard, +2"})
_HALF_SEEN = flag("half_seen", "Only half seen")
_GRADES = ("None", "Soft, +1", "Moderate, +2", "Hard, +3")
_HULK_COVER = choice("cover", "Cover", dict(zip(COVER, _GRADES, strict=True)))


class NoShot(Enum):
    """Why a figure cannot shoot at a target. Each value is the refusal's wording."""

    IN_MELEE = "only a foe in contact can be shot now"
    OUT_OF_RANGE = "the target is out of range"
    FRIEND_IN_MELEE = "the target is in melee with a friend"
    OUT_OF_SIGHT = "the target is out of sight"
    FRIEND_IN_THE_WAY = "a friend is in the way of the flames"


class Gun(Struct, frozen=True):
    """A weapon that a figure can fire: its own, or one mounted on the vehicle that it is aboard."""

    key: str
    attack: Attack
    mounted: bool = False


@lru_cache(maxsize=1024)
def _own_guns(card: StatCard) -> tuple[Gun, ...]:
    return tuple(Gun(attack.weapon, attack) for attack in card.guns)


def available_guns(position: Position, figure: Figure) -> list[Gun]:
    """The guns that a figure could fire this turn, given a target and any loader that they need."""
    if position.state.tokens and position.is_carrying(figure):
        return []
    card = position.cards[figure.card]
    if figure.used or figure.broken or figure.borrowed:
        found = [Gun(a.weapon, a) for a in card.guns + figure.borrowed if figure.can_use(a)]
    else:
        found = [*_own_guns(card)]
    if figure.aboard:
        vehicle = position.piece_of(figure)
        ports = position.card(vehicle).ports
        if vehicle.speed > STEADY_SPEED or (ports is not None and vehicle.fired.count("") >= ports):
            found = []
        short_handed = vehicle.moved and not position.has_whole_crew(vehicle)
        working = [] if short_handed else position.mounted_guns(vehicle)
        found += [
            Gun(_MOUNTED + gun.weapon, gun, True)
            for gun in dict.fromkeys(working)
            if vehicle.fired.count(gun.weapon) < working.count(gun) and vehicle.can_use(gun)
        ]
    elif figure.contacts and position.in_melee(figure):
        return [gun for gun in found if figure.charged and "pistol" in gun.attack.traits]
    return found


def gun_named(position: Position, figure: Figure, key: str) -> Gun:
    """The gun that an order's option names. Refuses one that cannot be fired now."""
    for gun in available_guns(position, figure):
        if gun.key == key:
            return gun
    vehicle = position.piece_of(figure)
    if key.startswith(_MOUNTED) and vehicle.moved and not position.has_whole_crew(vehicle):
        raise Refusal(f"{vehicle.name} needs its whole crew to move and fire in one turn")
    raise Refusal(f"{figure.name} cannot fire that now")


def declared_weapon(position: Position, order: Order) -> Attack | None:
    """The weapon of a declared shot, or None if the figure no longer has it."""
    figure = position.figure(order.actor)
    owner = position.piece_of(figure) if order.option.startswith(_MOUNTED) else figure
    weapon = order.option.removeprefix(_MOUNTED)
    for attack in position.cards[owner.card].guns + owner.borrowed:
        if attack.weapon == weapon:
            return attack
    return None


def is_crewed(position: Position, figure: Figure, gun: Gun) -> bool:
    """Whether the rule for heavy weapons (5.2.1) applies to a gun in this figure's hands."""
    return "crewed" in gun.attack.traits and not (gun.mounted or position.has(figure, "powered"))


def needs_loader(position: Position, figure: Figure, gun: Gun) -> bool:
    """Whether firing takes a second figure, as a crewed weapon does after a move."""
    return figure.moved and is_crewed(position, figure, gun)


def is_aimed_shot(position: Position, attack: Attack) -> bool:
    """Whether it is a gun that rolls to hit a figure, as a Torrent and a Desperate Shot need."""
    sweeps = position.on_grid and "flame" in attack.traits
    return attack.uses is None and not (sweeps or has_blast(attack))


def is_lone_shot(position: Position, figure: Figure, gun: Gun) -> bool:
    """Whether a gun is an aimed shot that the figure can fire with no second crew member."""
    return is_aimed_shot(position, gun.attack) and not needs_loader(position, figure, gun)


def lone_shot_gun(position: Position, figure: Figure, target: Figure) -> Gun | None:
    """The first gun that gives a figure such a shot at a target, as to join a Torrent of Fire."""
    for gun in available_guns(position, figure):
        if is_lone_shot(position, figure, gun) and can_shoot(position, figure, gun.attack, target):
            return gun
    return None


def second_shot_guns(position: Position, figure: Figure, fired: str) -> list[Gun]:
    """The guns for a Gun Kata shot, after the one with the key `fired`.

    They are the figure's own, and nobody fires both a crewed weapon and another.
    """
    own = [gun for gun in available_guns(position, figure) if not gun.mounted]
    crewed = [gun for gun in own if is_crewed(position, figure, gun)]
    return [gun for gun in crewed if gun.key == fired] or [gun for gun in own if gun not in crewed]


def loaders(position: Position, figure: Figure) -> list[Figure]:
    """The friends who could give up their shots to crew its weapon, the cheapest first."""
    near = (f for f in position.others_waiting(figure) if position.within(figure, f, CREW_RANGE))
    return sorted((f for f in near if not position.in_melee(f)), key=position.points)


def cover_fields(position: Position) -> tuple[Field, ...]:
    """The fields in which the players give a target's cover on a real table."""
    if position.has_board:
        return ()
    return (_HULK_COVER,) if position.on_grid else (_TABLE_COVER, _HALF_SEEN)


def loader_fields(position: Position, figure: Figure, gun: Gun) -> tuple[Field, ...]:
    """The field for choosing a second crew member, if the gun needs one."""
    crew = loaders(position, figure) if needs_loader(position, figure, gun) else []
    names = {str(friend.id): friend.name for friend in crew}
    return (choice("loader", "Second crew member", names),) if crew else ()


def chosen_loader(position: Position, figure: Figure, gun: Gun, order: Order) -> Figure | None:
    """The friend who crews the gun, if it needs one. Refuses a gun that lacks its crew."""
    if not needs_loader(position, figure, gun):
        return None
    if fields := loader_fields(position, figure, gun):
        return position.figure(int(chosen(order, *fields)))
    raise Refusal(f'after moving, the {gun.attack.name} needs a second figure within 2"')


def declared_cover(position: Position, order: Order) -> View:
    """The cover that the players filled in for a shot on a real table."""
    key = chosen(order, _HULK_COVER if position.on_grid else _TABLE_COVER)
    cover = next(level for level in COVER if level == key)
    return View(cover, not position.on_grid and is_ticked(order, _HALF_SEEN))


def line_of_fire(
    position: Position, figure: Figure, attack: Attack, target: Figure
) -> View | NoShot:
    """The target's cover, or why there is no shot."""
    if figure.contacts and position.in_melee(figure):
        return OPEN if target.id in figure.contacts else NoShot.IN_MELEE
    flame = "flame" in attack.traits
    if position.gap(figure, target) > (HULK_FLAME if flame and position.on_grid else attack.range):
        return NoShot.OUT_OF_RANGE
    if target.contacts and position.in_melee(target):
        for number in target.contacts:
            if position.figures[number - 1].side == figure.side:
                return NoShot.FRIEND_IN_MELEE
    seen = view(position, figure, target)
    if seen is None:
        stares = figure.spells and warpstare_reaches(position, figure, target)
        return OPEN if stares else NoShot.OUT_OF_SIGHT
    if flame and not position.on_grid and friend_in_the_way(position, figure, target):
        return NoShot.FRIEND_IN_THE_WAY
    return seen


def can_shoot(position: Position, figure: Figure, attack: Attack, target: Figure) -> bool:
    return isinstance(line_of_fire(position, figure, attack, target), View)


def checked_view(position: Position, figure: Figure, attack: Attack, order: Order) -> View:
    """The cover of an order's target, by the board or by the players. Refuses a barred shot."""
    line = line_of_fire(position, figure, attack, position.figure(order.target))
    if isinstance(line, NoShot):
        raise Refusal(line.value)
    return line if position.has_board else declared_cover(position, order)


def possible_victims(position: Position, figure: Figure, target: Figure) -> list[Figure]:
    """The figures that a shot might hit: the target, and any melee that it is in."""
    if not target.contacts or target.id in figure.contacts or not position.in_melee(target):
        return [target]
    return [target, *(f for f in position.touching(target) if not position.is_vehicle(f))]
