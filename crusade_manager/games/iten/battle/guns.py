"""What a figure can fire now, and at whom."""

from collections.abc import Mapping

from msgspec import Struct

from crusade_manager.core.errors import Refusal
from crusade_manager.core.fields import Field, Value
from crusade_manager.games.iten.battle.attempts import stares_at
from crusade_manager.games.iten.battle.blows import usable
from crusade_manager.games.iten.battle.harm import mounted_guns
from crusade_manager.games.iten.battle.offers import choice, figure_choice, filled, tick
from crusade_manager.games.iten.battle.scene import Scene
from crusade_manager.games.iten.battle.sight import OPEN, View, screened, view
from crusade_manager.games.iten.battle.state import Figure
from crusade_manager.games.iten.combat.strikes import COVER
from crusade_manager.games.iten.profiles import Attack

STEADY_SPEED = 6
CREW_RANGE = 2
HULK_FLAME = 4
MOUNTED = "mounted "
_TABLE_COVER = (
    choice("cover", "Cover", (("none", "None"), ("soft", "Soft, +1"), ("hard", "Hard, +2"))),
    tick("half_seen", "Only half seen"),
)
_GRADES = ("None", "Soft, +1", "Moderate, +2", "Hard, +3")
_HULK_COVER = (choice("cover", "Cover", zip(COVER, _GRADES, strict=True)),)


class Gun(Struct, frozen=True):
    key: str
    attack: Attack
    mounted: bool = False


def guns(scene: Scene, figure: Figure) -> list[Gun]:
    """Those that it could fire this turn, given a target and any loader that it needs."""
    own = scene.cards[figure.card].guns
    if figure.used or figure.broken or figure.borrowed:
        own = tuple(gun for gun in (*own, *figure.borrowed) if usable(figure, gun))
    found = [Gun(attack.weapon, attack) for attack in own]
    if scene.state.tokens and scene.mission.burdened(scene, figure):
        return []
    if figure.aboard:
        vehicle = scene.body(figure)
        ports = scene.card(vehicle).ports
        if vehicle.speed > STEADY_SPEED or (ports is not None and vehicle.fired.count("") >= ports):
            found = []
        working = mounted_guns(scene, vehicle)
        found += [
            Gun(MOUNTED + gun.weapon, gun, True)
            for gun in dict.fromkeys(working)
            if vehicle.fired.count(gun.weapon) < working.count(gun) and usable(vehicle, gun)
        ]
    elif figure.contacts and scene.locked(figure):
        return [gun for gun in found if figure.charged and "pistol" in gun.attack.traits]
    return found


def gun_named(scene: Scene, figure: Figure, key: str) -> Gun:
    for gun in guns(scene, figure):
        if gun.key == key:
            return gun
    raise Refusal(f"{figure.name} cannot fire that now")


def needs_loader(scene: Scene, figure: Figure, gun: Gun) -> bool:
    crewed = "crewed" in gun.attack.traits and not gun.mounted
    return crewed and figure.moved and not scene.has(figure, "powered")


def loaders(scene: Scene, figure: Figure) -> list[Figure]:
    """The friends who could give up their shots to crew its weapon, the cheapest first."""
    found = [
        friend
        for friend in scene.friends(figure.side)
        if friend is not figure
        and not (friend.done or scene.locked(friend))
        and scene.within(figure, friend, CREW_RANGE)
    ]
    return sorted(found, key=lambda friend: scene.card(friend).points)


def cover_fields(scene: Scene) -> tuple[Field, ...]:
    """What the players judge on a real table."""
    return () if scene.mapped else _HULK_COVER if scene.squares else _TABLE_COVER


def loader_fields(scene: Scene, figure: Figure, gun: Gun) -> tuple[Field, ...]:
    crew = loaders(scene, figure) if needs_loader(scene, figure, gun) else []
    return (figure_choice("loader", "Second crew member", crew),) if crew else ()


def judged(scene: Scene, values: Mapping[str, Value] | None) -> View:
    given = filled(cover_fields(scene), values)
    cover = next(level for level in COVER if level == given["cover"])
    return View(cover, bool(given.get("half_seen")))


def line_of_fire(scene: Scene, figure: Figure, attack: Attack, target: Figure) -> View | str:
    """The target's cover, or why there is no shot."""
    if figure.contacts and scene.locked(figure):
        return OPEN if target.id in figure.contacts else "only a foe in contact can be shot now"
    flame = "flame" in attack.traits
    if scene.gap(figure, target) > (HULK_FLAME if flame and scene.squares else attack.range):
        return "the target is out of range"
    engaged = target.contacts and scene.locked(target)
    if engaged and any(other.side == figure.side for other in scene.touched(target)):
        return "the target is in melee with a friend"
    seen = view(scene, figure, target)
    if seen is None:
        stares = figure.spells and stares_at(scene, figure, target)
        return OPEN if stares else "the target is out of sight"
    if flame and not scene.squares and screened(scene, figure, target):
        return "a friend is in the way of the flames"
    return seen


def crowd(scene: Scene, figure: Figure, target: Figure) -> list[Figure]:
    """Those whom a shot at the target might hit: all of its melee, if it is in another's."""
    if not target.contacts or target.id in figure.contacts or not scene.locked(target):
        return [target]
    return [target, *(other for other in scene.touched(target) if not scene.card(other).vehicle)]
