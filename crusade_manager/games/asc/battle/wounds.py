"""What an attack does to whatever it is made on, and to whatever it hits."""

from collections.abc import Sequence

from msgspec.structs import replace

from crusade_manager.battle.table import Fall
from crusade_manager.games.asc.assault import strangers
from crusade_manager.games.asc.assault.artifacts import FIREBALL
from crusade_manager.games.asc.assault.marks import marked, unmarked
from crusade_manager.games.asc.battle import aiming
from crusade_manager.games.asc.battle.aiming import AttackTarget
from crusade_manager.games.asc.battle.blips import convert, lose_blip, open_way
from crusade_manager.games.asc.battle.position import Position
from crusade_manager.games.asc.battle.state import MARINES, TYRANIDS, Figure, Organ
from crusade_manager.games.asc.combat.blasts import blast
from crusade_manager.games.asc.combat.shooting import Shot

ALARM = 6
"""How near a friend must be for an attack on it to let a model react."""


def under_attack(position: Position, figure: Figure | None) -> None:
    """Alert a model that is attacked and its friends, and roll for its Refractor Field."""
    if figure is None:
        return
    action = position.state.action
    if action and position.figures[action.actor].side != figure.side:
        for friend in position.on_board[figure.side]:
            if friend.id not in action.alerted and position.gap(friend, figure.squares) <= ALARM:
                action.alerted.append(friend.id)
    if "field" not in figure.effects:
        return
    if position.roll_for_power(figure, "refractor-field") == "fails":
        figure.lose("field")
        position.swap_artifact(figure, "refractor-field")
        position.say(figure.side, "The Refractor Field of {} fuses.", figure)


def area_under_attack(position: Position, area: int) -> None:
    """Convert the blips in an area that is to be attacked, and put its models under attack."""
    for blip in filter(position.is_blip, position.on_board[TYRANIDS]):
        if area >> blip.cell & 1:
            convert(position, blip, MARINES)
    for figure in position.standing_on(area):
        under_attack(position, figure)


def strike(position: Position, attacker: Figure, shot: Shot, struck: aiming.Struck) -> bool:
    """Roll a blast against each thing that it strikes. True if the weapon is then out of ammo."""
    victims = tuple(caught for _, caught in struck)
    if attacker.where == "board" and (fate := position.kit(attacker).profile.fate):
        shot, side = replace(shot, fate=fate), attacker.side
        victims = tuple(
            replace(caught, friend=bool(target.figure and target.figure.side == side))
            for target, caught in struck
        )
    against = [position.dice(attacker, target.figure) for target, _ in struck]
    done = blast(position.dice(attacker), shot, victims, against)
    position.spend(attacker, done.firer_fate)
    for (target, _), fate in zip(struck, done.fate_spent, strict=True):
        if target.figure:
            position.spend(target.figure, fate)
    hits = [target for (target, _), killed in zip(struck, done.killed, strict=True) if killed]
    for target in sorted(hits, key=lambda target: target.door):
        hit(position, target, attacker)
    if struck and not hits:
        position.say(attacker.side, "The blast does no harm.")
    return done.out_of_ammo


def burst(position: Position, source: Figure, shot: Shot, area: int, objects: bool = True) -> None:
    """Attack all in an area alike, but for the source. Without `objects`, only the models."""
    area_under_attack(position, area)
    things = (thing for thing in aiming.things_on(position, area) if thing.figure is not source)
    struck = [
        aiming.victim(position, t, aiming.armour_of(position, t))
        for t in things
        if objects or t.figure
    ]
    strike(position, source, shot, struck)


def hit(position: Position, target: AttackTarget, attacker: Figure) -> None:
    """Kill or destroy what an attack has hit."""
    if target.figure:
        wound(position, target.figure, attacker)
    elif target.organ:
        destroy(position, target.organ, attacker.side)
    else:
        position.say(attacker.side, "The door is destroyed.")
        if door := target.squares[0]:
            position.state.wrecked += (door,)
            open_way(position, door)


def destroy(position: Position, organ: Organ, side: int) -> None:
    organ.destroyed = True
    position.say(side, "The {} is destroyed.", position.organ_armour(organ).name)
    position.refresh()


def wound(position: Position, figure: Figure, attacker: Figure, scores: Sequence[int] = ()) -> None:
    """Kill a model that is hit, unless it has larvae or is a Zoat in its charge.

    `scores` are those of the close combat that it has lost, for the log.
    """
    action = position.state.action
    if figure.where != "board":
        return
    charging = action and action.actor == figure.id and not (action.over or action.fired)
    if action and charging and "dying-charge" in position.kit(figure).traits:
        if not action.dying:
            action.dying, action.free, figure.killed_by = True, 1 << figure.facing, attacker.id
            position.say(figure.side, "{} is killed, but may finish its charge.", figure)
    elif strangers.has_larvae(figure.condition):
        _larvae(position, figure, attacker)
    else:
        kill(position, figure, attacker, scores)


def _larvae(position: Position, figure: Figure, attacker: Figure) -> None:
    dice, cell = position.dice(figure), figure.cell
    larvae = strangers.roll_for_larvae(dice, figure.condition, position.fate_offer(figure))
    position.say(figure.side, "{}: {}", figure, strangers.LARVAE[larvae])
    figure.condition = unmarked(figure.condition, "larvae")
    if larvae in strangers.HEALED:
        figure.condition = strangers.healed(figure.condition)
    elif larvae == "puppet":
        figure.gain("puppet")
        enslave(position, figure)
    else:
        kill(position, figure, attacker)
        area = position.blast_area(cell) if cell else 0
        if larvae == "fireball":
            burst(position, figure, FIREBALL, area)
        elif larvae == "swarm":
            for other in position.standing_on(area):
                other.busy_until = 2 * position.state.turn + 2


def enslave(position: Position, figure: Figure) -> None:
    """Hand a model over to the Tyranids as a mind slave."""
    _note_loss(position, figure)
    figure.side, figure.standing, figure.overwatch = TYRANIDS, None, False
    figure.condition = marked(figure.condition, "mind-slave")
    position.say(TYRANIDS, "{} now serves the hive mind.", figure)
    if (action := position.state.action) and action.actor == figure.id:
        action.over = True
    position.refresh()


def kill(
    position: Position, figure: Figure, killer: Figure | None = None, scores: Sequence[int] = ()
) -> None:
    """Remove a model or a blip as a casualty, and credit the killer."""
    fall = Fall(figure.id, position.place_of(figure.squares), killer.id if killer else 0)
    if position.is_blip(figure):
        party = position.cards[figure.id].party.name
        position.say(TYRANIDS, "A blip is destroyed: {}.", party, event=fall)
        lose_blip(position, figure)
        return
    _note_loss(position, figure)
    position.take_off(figure, "lost")
    figure.overwatch = figure.prone = False
    if killer and scores:
        told = "{} scores {} against {}, and kills {}."
        position.say(killer.side, told, killer, max(scores), min(scores), figure, event=fall)
    else:
        position.say(figure.side, "{} is killed.", figure, event=fall)
    if master := position.cards[figure.id].master:
        position.swap_artifact(position.figures[master], "assassinator")
    if killer and killer is not figure:
        figure.killed_by = position.cards[killer.id].master or killer.id
        if killer.side != figure.side:
            position.figures[figure.killed_by].kills += 1
            _after_a_kill(position, killer)


def _note_loss(position: Position, figure: Figure) -> None:
    if figure.side == MARINES and figure.where == "board" and not position.cards[figure.id].master:
        position.state.last_was_lost = True


def _after_a_kill(position: Position, killer: Figure) -> None:
    if marks := killer.condition.marks:
        killer.condition = unmarked(killer.condition, "shock-slow", "shock-timid", "shock-rooted")
        if killer.condition.marks != marks:
            position.say(killer.side, "{} overcomes his fear.", killer)
        if "rage-bloodlust" in marks and "coma" not in killer.effects:
            killer.gain("frenzied")
