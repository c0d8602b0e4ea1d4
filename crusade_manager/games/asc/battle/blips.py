"""Laying sections as doors open, and placing and converting the blips on them."""

from crusade_manager.games.asc.battle.bout import Bout
from crusade_manager.games.asc.battle.placing import Placing, choose_facing, place, place_cell
from crusade_manager.games.asc.battle.state import MARINES, TYRANIDS, Figure
from crusade_manager.games.asc.combat.rolls import marines_place_blips
from crusade_manager.games.asc.ship import NOTHING


def lay(bout: Bout, number: int) -> None:
    """Put a section on the table with its objective and cysts."""
    state, ship = bout.state, bout.ship
    if number in state.laid:
        return
    state.laid += (number,)
    bout.refresh()
    if not bout.terms.ambush:
        bout.say(MARINES, "Section {} is laid.", number)
    for organ in state.organs:
        if organ.section == number and not organ.destroyed:
            bout.say(
                TYRANIDS, "It holds {} {}.", "a" if organ.cyst else "the", bout.organ_name(organ)
            )
            if organ.cyst:
                room = ship.areas[number] & bout.standing_room() & ~ship.doors
                organ.cell = place_cell(bout, TYRANIDS, organ.id, Placing("cyst", room, "the cyst"))
            else:
                organ.cell = bout.terms.marker.bit_length() - 1
            bout.refresh()


def lay_all(bout: Bout) -> None:
    """With the whole ship on the table, a door onto nothing is plainly a wall."""
    for number in bout.ship.areas:
        lay(bout, number)
    bout.state.wrecked = tuple(dict.fromkeys((*bout.state.wrecked, *bout.terms.dead_ends)))
    bout.refresh()


def enter(bout: Bout, number: int) -> None:
    """Lay a section and place its blips. The winner of the roll for surprise places them."""
    state = bout.state
    if number in state.entered:
        return
    state.entered += (number,)
    lay(bout, number)
    blips = [f for f in bout.figures.values() if f.where == "hidden" and f.section == number]
    if not blips:
        return
    bout.table.side = MARINES
    placer = MARINES if marines_place_blips(bout.table) else TYRANIDS
    many = "blip" if len(blips) == 1 else f"{len(blips)} blips"
    bout.say(placer, "The {} place the {}.", ("Marines", "Tyranids")[placer], many)
    for blip in blips:
        place_blip(bout, blip, placer, bout.ship.areas[number])
    for blip in blips:
        if blip.where == "board":
            room = bout.blast_area(blip.cell) & bout.standing_room() | 1 << blip.cell
            order = place(bout, 1 - placer, blip.id, Placing("nudge", room, "this blip"))
            bout.put(blip, bout.ship.cell(order.at) or blip.cell)
    look(bout)


def place_blip(bout: Bout, blip: Figure, placer: int, area: int) -> None:
    room = area & bout.standing_room()
    if not room:
        bout.say(TYRANIDS, "There is no room for a blip, so it is lost.")
        return wipe_out(bout, blip)
    name = bout.cards[blip.id].name if placer == TYRANIDS else "a blip"
    order = place(bout, placer, blip.id, Placing("blip", room, name))
    bout.put(blip, bout.ship.cell(order.at))
    if order.verb == "models":
        convert(bout, blip, TYRANIDS)
    return None


def wipe_out(bout: Bout, blip: Figure) -> None:
    for number in bout.cards[blip.id].members:
        bout.figures[number].where = "lost"
    blip.where, blip.cell = "unused", 0
    bout.refresh()


def open_way(bout: Bout, door: int) -> None:
    """What follows when a door is opened or destroyed."""
    state, sides = bout.state, bout.ship.joins.get(door, ())
    if NOTHING in sides:
        state.wrecked = tuple(dict.fromkeys((*state.wrecked, door)))
        bout.say(state.side, "There is nothing but wall behind the door.")
        if state.action:
            state.action.over = True
    bout.refresh()
    for number in sides:
        if number != NOTHING:
            enter(bout, number)
    look(bout)


def rouse(bout: Bout, number: int) -> None:
    """To move a hidden blip, the Tyranids must lay its section and all that lead to it."""
    for section in bout.ship.routes_from(bout.state.entered)[number]:
        enter(bout, section)


def look(bout: Bout, mover: Figure | None = None) -> bool:
    """Convert each blip that a Marine sees or stands next to. With `mover`, only it has moved."""
    known = bout.terms.blips
    blips = [figure for figure in bout.aboard[TYRANIDS] if figure.id in known]
    if not blips or bout.terms.companion:
        return False
    marines = bout.aboard[MARINES]
    if mover:
        blips = blips if mover.side == MARINES else [mover] if mover.id in known else []
        marines = [mover] if mover.side == MARINES else marines
    beside = bout.squares.around(bout.held[MARINES], bout.terrain.clear)
    sees, found = bout.sees, False
    for blip in blips:
        cell = blip.cell
        if beside >> cell & 1 or any(sees(marine, cell) for marine in marines if marine.cell):
            convert(bout, blip, MARINES)
            found = True
    return found


def convert(bout: Bout, blip: Figure, placer: int) -> None:
    """The first model takes the blip's square, and any action of its that is under way."""
    card, action, cell = bout.cards[blip.id], bout.state.action, blip.cell
    moving = action if action and action.actor == blip.id else None
    blip.where, blip.cell = "unused", 0
    bout.say(TYRANIDS, "A blip is revealed: {}.", card.party.name)
    for number in card.members:
        model, first = bout.figures[number], number == card.members[0]
        room = bout.blast_area(cell) & bout.standing_room() if cell and not first else 0
        if cell and not first and not room:
            model.where = "lost"
            bout.say(TYRANIDS, "There is no room for {}, so it is lost.", model)
            continue
        model.actions, model.effects, model.busy = blip.actions, blip.effects, blip.busy
        model.overwatch, model.facing, model.spent = blip.overwatch, blip.facing, blip.spent
        placing = Placing("model", room, bout.name(model))
        bout.put(model, place_cell(bout, placer, number, placing) if room else cell)
        if moving and not first:
            model.actions, model.spent = blip.actions - 1, moving.used
        elif moving:
            moving.actor = number
        if cell and not blip.overwatch:
            choose_facing(bout, model)
        if moving and first:
            moving.free = 1 << model.facing
