"""What follows from a hit: losses, knockback, falls, failed weapons and explosions."""

from msgspec.structs import replace

from crusade_manager.battle.board import Point
from crusade_manager.battle.geometry.facing import bearing
from crusade_manager.battle.geometry.templates import circle
from crusade_manager.battle.picture import NEUTRAL
from crusade_manager.core.dice import Option
from crusade_manager.games.crusade.battle import knockback
from crusade_manager.games.crusade.battle.odds import change_as_told
from crusade_manager.games.crusade.battle.position import Position
from crusade_manager.games.crusade.battle.profiles import FLAMES, Combatant
from crusade_manager.games.crusade.battle.requests import CONTROL
from crusade_manager.games.crusade.battle.ruleset import FireMode, Injury, ShotTarget
from crusade_manager.games.crusade.battle.state import WELL, Fault, Figure, Health
from crusade_manager.games.crusade.designer.profiles import BaseWeaponProfile
from crusade_manager.games.crusade.designer.sight import Sight

_FAULTS: dict[str, Fault] = {"jam": "jammed", "stick": "stuck", "break": "lost", "explode": "lost"}
_FAIL_WORDS = {"jam": "jams", "stick": "sticks fast", "break": "breaks"}


def suffer(
    position: Position,
    figure: Figure,
    injury: Injury,
    by: Figure | None = None,
    origin: Point | None = None,
) -> None:
    """Apply an attack's result. A knockback is away from `origin`, or else from `by`."""
    before, after = figure.health, injury.health
    if before.out:
        return
    if after.out == "killed" and by and by.team != figure.team and _controls(position, by, figure):
        return
    figure.health = after
    if position.table.narrating:
        words = change_as_told(position.rules, before, after)
        if after.out:
            position.say_fall(figure, by, words)
        else:
            position.say(figure, "{}.", words)
    if after == before and not injury.pushed:
        return
    if after.out or after.down:
        drop_load(position, figure)
    if after.out:
        figure.taken_out_by = by.id if by else 0
        remove(position, figure)
    position.rules.after_injury(position, figure, before, injury)
    if injury.pushed and by and not after.out:
        away = bearing(origin or by.at, figure.at)
        _push(position, figure, away if injury.thrown is None else injury.thrown, by)
    detonates, volatile = position.rules.sets_off(injury)
    if detonates and position.has(figure, "detonate"):
        detonate(position, figure, by)
    if volatile:
        for number, weapon in enumerate(position.profile(figure).weapons):
            if "volatile" in weapon.effects and figure.faults.get(number) != "lost":
                fail_weapon(position, figure, number, "explode", by, volatile=True)


def remove(position: Position, figure: Figure) -> None:
    """Tidy up after a figure that has left the fight."""
    figure.activation.over, figure.hidden = True, False
    unlatch(position, figure)
    if figure.latcher:
        unlatch(position, position[figure.latcher])
    if figure.health.out == "killed" and figure.side != NEUTRAL:
        _discard(position, figure)


def _discard(position: Position, psyker: Figure) -> None:
    """Have a dead psyker's side give up a card for each of its levels."""
    hands, table = position.state.hands, position.dice(psyker)
    for _ in range(position.profile(psyker).psy):
        if hand := list(hands.get(psyker.side, ())):
            table.secret = True
            options = [Option(card, card) for card in dict.fromkeys(hand)]
            hand.remove(table.choose("A psyker is dead. Discard which card?", options, hand[0]))
            table.secret = False
            hands[psyker.side] = tuple(hand)


def _controls(position: Position, master: Figure, victim: Figure) -> bool:
    """Offer a model with Control its victim's turn in place of the kill. True if it took it."""
    able = position.has(master, "control") and not master.health.out
    if not able or victim.activation.kind == CONTROL:
        return False
    if not position.dice(master).confirm(f"Control {victim.name} in place of the kill?", False):
        return False
    position.say(master, "takes control of {}.", victim.name)
    team, victim.team = victim.team, master.team
    activation = position.rules.controlled(position.combatant(victim))
    position.act_out_of_turn(victim, activation, position.seat(master.side))
    victim.team = team
    return True


def drop_load(position: Position, figure: Figure) -> None:
    if figure.load:
        position.say(figure, "drops {}.", position[figure.load].name)
        figure.load = 0


def unlatch(position: Position, latcher: Figure) -> None:
    """Make a figure let go of its host, if it has one."""
    if latcher.host:
        position.say(latcher, "is no longer latched on.")
        position[latcher.host].latcher = latcher.host = 0


def _push(position: Position, figure: Figure, facing: float, by: Figure) -> None:
    position.say(figure, 'is knocked back 1".')
    if position.has_board and (to := knockback.pushed_to(position, figure, facing)):
        if depth := 0 if figure.height else knockback.pit_at(position, to):
            fall(position, figure, depth, by)
        else:
            position.put(figure, to, figure.height)
            fall_if_unsupported(position, figure, by)


def fall_if_unsupported(position: Position, figure: Figure, by: Figure | None = None) -> None:
    """Let a figure with no floor under it fall to the next one down."""
    surfaces = position.terrain.ground.surfaces(figure.at)
    if figure.height and figure.height not in surfaces:
        floor = max((h for h in surfaces if h < figure.height), default=0)
        height = figure.height - floor
        position.place_near(figure, figure.at, floor)
        fall(position, figure, height, by)


def fall(position: Position, figure: Figure, height: float, by: Figure | None = None) -> None:
    if not figure.health.out:
        position.say(figure, 'falls {:g}".', height)
        injury = position.rules.fall(position.dice(figure), position.combatant(figure), int(height))
        suffer(position, figure, injury, by)


def fail_weapon(
    position: Position,
    figure: Figure,
    number: int,
    result: str,
    foe: Figure | None = None,
    volatile: bool = False,
) -> None:
    """Apply a weapon's fail result. `foe` is whoever it was being used on."""
    weapon = position.profile(figure).weapons[number]
    does = _FAIL_WORDS.get(result, f"{result}s")
    position.dice(figure).say("The {} of {} {}.", weapon.name, figure.name, does)
    if result in _FAULTS:
        figure.faults[number] = _FAULTS[result]
    if result == "stick":
        figure.stuck_in = foe.id if foe else 0
    if result in _FAIL_WORDS:
        return
    rules, neutral = position.rules, figure.side == NEUTRAL
    radius = FLAMES[weapon.template][1] if weapon.template in FLAMES else weapon.radius
    spreads = result == "explode" and (rules.explosions_spread or volatile)
    near = _caught_near(position, figure, radius) if spreads and radius else []
    if not figure.health.out:
        if spreads and rules.explosions_spread and neutral and position.profile(figure).hits <= 1:
            injury = Injury(replace(figure.health, out="killed"))
        else:
            injury = rules.backfire(position.dice(figure), position.combatant(figure), weapon)
        suffer(position, figure, injury, foe if neutral else None)
    for victim in near:
        backfire(position, figure, weapon, victim)


def backfire(position: Position, bearer: Figure, weapon: BaseWeaponProfile, victim: Figure) -> None:
    """Roll a failed weapon's attack on a model other than its bearer."""
    if not victim.health.out:
        injury = position.rules.backfire(position.dice(bearer), position.combatant(victim), weapon)
        suffer(position, victim, injury, bearer)


def _caught_near(position: Position, centre: Figure, radius: float) -> list[Figure]:
    """The others that a circle on a figure reaches. On a real table, the players say which."""
    others = [f for f in position.live() if f is not centre and not f.is_blip]
    if position.has_board:
        area, inside = circle(centre.at, radius), position.building_of(centre)
        return [
            f
            for f in others
            if area.touches(f.at)
            and abs(f.height - centre.height) <= radius
            and position.building_of(f) == inside
            and position.sees(centre, f)
        ]
    caught: list[Figure] = []
    while others:
        options = [Option("0", "Nobody else"), *(Option(str(f.id), f.name) for f in others)]
        piece = int(position.dice(centre).choose(f'Who is within {radius}" of it?', options, "0"))
        if not piece:
            break
        caught.append(position[piece])
        others.remove(position[piece])
    return caught


def bomb_of(position: Position, figure: Figure) -> int | None:
    """The number of the weapon that a figure would detonate."""
    return next((n for n in position.profile(figure).bombs if figure.faults.get(n) != "lost"), None)


def detonate(position: Position, figure: Figure, by: Figure | None = None) -> None:
    """Roll a figure's bomb against all round it. Unless the roll is blank, the figure dies."""
    number = bomb_of(position, figure)
    if number is None:
        return
    profile = position.profile(figure)
    position.say(figure, "detonates.")
    caught = _caught_near(position, figure, profile.weapons[number].radius)
    targets = [ShotTarget(position.combatant(victim), Sight(0)) for victim in caught]
    dice = position.attack_dice(figure, caught[0] if caught else figure)
    mode = FireMode(number, reroll=False)
    fired = position.rules.shoot(dice, Combatant(profile, WELL), mode, targets)
    if not fired.scored:
        position.say(figure, "fails to go off.")
        return
    figure.faults[number] = "lost"
    if figure.health.out != "killed":
        figure.health = replace(figure.health, out="killed")
        figure.taken_out_by = by.id if by else 0
        position.say_fall(figure, by, "is killed")
        drop_load(position, figure)
        remove(position, figure)
    for victim, target, injury in zip(caught, targets, fired.injuries, strict=True):
        suffer(position, victim, brought_up_to_date(position, victim, target, injury), figure)


def brought_up_to_date(
    position: Position, victim: Figure, target: ShotTarget, injury: Injury
) -> Injury:
    """One of several injuries from a roll, added to whatever an explosion has done since."""
    now, then = victim.health, injury.health
    if not target.combatant or now == target.combatant.health or then.out:
        return injury
    hurt = position.profile(victim).survivable(now.hurt + then.hurt - target.combatant.health.hurt)
    health = Health(hurt, now.down or then.down, now.wounded or then.wounded, now.out)
    return replace(injury, health=health)
