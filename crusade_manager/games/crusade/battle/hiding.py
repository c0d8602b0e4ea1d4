"""Hiding, being revealed, ambushes and blips."""

from math import ceil

from msgspec.structs import replace

from crusade_manager.games.crusade.battle.position import Position
from crusade_manager.games.crusade.battle.state import Figure


def why_not_hide(position: Position, figure: Figure) -> str:
    """Why a model cannot hide where it is, or ""."""
    if figure.hidden:
        return "it is hidden already"
    if not position.has_board:
        return ""
    profile, foes = position.profile(figure), position.foes(figure)
    cover = position.terrain.cover_at(figure.at, figure.height)
    if not (cover or profile.small) or (cover != "darkness" and profile.tall):
        return "it has no cover to hide in"
    if any(position.gap(figure, foe) <= 1 for foe in foes):
        return 'an enemy is within 1"'
    seen = any(position.cover(foe, figure) == "" for foe in foes)
    return "an enemy has it in plain view" if seen else ""


def hide(position: Position, figure: Figure) -> None:
    figure.hidden = True
    position.say(figure, "hides.")


def watched_by(position: Position, mover: Figure) -> list[Figure]:
    """The enemies that a figure could reveal by moving, or be revealed to."""
    if mover.hidden:
        return position.foes(mover)
    return [f for f in position.figures if f.hidden and f.team != mover.team]


def exposed(position: Position, mover: Figure, foes: list[Figure]) -> list[Figure]:
    """Those of a figure and some enemies that are hidden, yet in plain view or within an inch."""
    found = []
    for foe in foes:
        for seeker, hider in ((mover, foe), (foe, mover)):
            if hider.hidden and not (seeker.health.out or hider.health.out):
                cover = position.cover(seeker, hider)
                if cover == "" or (cover and position.gap(seeker, hider) <= 1):
                    found.append(hider)
    return found


def reveal_after_move(position: Position, mover: Figure) -> None:
    """Reveal whoever a move has left in plain view of an enemy, or within an inch of one."""
    if position.has_board:
        for hider in exposed(position, mover, watched_by(position, mover)):
            reveal(position, hider)


def reveal(position: Position, figure: Figure, ambush: bool = True) -> None:
    """Bring a hidden model or a blip into view. With `ambush`, one that can springs its ambush."""
    if not figure.hidden:
        return
    figure.hidden = False
    if figure.is_blip:
        _turn_over(position, figure)
    else:
        position.say(figure, "is revealed.")
    if ambush:
        _spring_ambush(position, figure)


def _spring_ambush(position: Position, figure: Figure) -> None:
    if position.has(figure, "ambush"):
        for activation in position.rules.ambush(position.combatant(figure)):
            if not figure.health.down:
                position.act_out_of_turn(figure, activation)


def attack_openly(position: Position, figure: Figure) -> None:
    """Note that a figure attacks, which reveals it. Its ambush waits until the order is over."""
    figure.used += ("attacked",)
    if figure.hidden:
        reveal(position, figure, ambush=False)
        position.ambushers.append(figure)


def spring_ambushes(position: Position) -> None:
    """Spring the ambush of each figure that has revealed itself by attacking."""
    while position.ambushers:
        _spring_ambush(position, position.ambushers.pop(0))


def _turn_over(position: Position, blip: Figure) -> None:
    """Draw what a blip is, and charge its new turn with the moves that it has made.

    A blip is nothing until it is revealed, so that no player and no bot can know what.
    """
    context = position.context
    names = {context.profiles[key].name: key for key in context.horde}
    chits = [context.profiles[key].name for key in context.horde]
    blip.profile_key = names[position.dice(blip).draw(chits, f"What {blip.name} is", "chit")]
    profile = position.profile(blip)
    position.say(blip, "is revealed: {}.", profile.name)
    blip.name, blip.worth = f"{profile.name} {blip.number}", context.types[blip.profile_key].price
    blip.health = replace(blip.health, hurt=profile.survivable(blip.health.hurt))
    old = blip.activation
    if not old.over:
        new = blip.activation = position.rules.new_activation(profile, blip, profile.move, False)
        for _ in range(max(ceil(old.travelled / max(profile.move, 1)), old.moved)):
            if new.may_move:
                new.start_move()
        new.trail = old.trail
        new.left = max(min(new.left, new.moved * profile.move - old.travelled), 0)
