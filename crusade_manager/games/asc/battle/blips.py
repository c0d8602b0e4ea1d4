"""Laying sections as doors open, and placing and converting the blips on them."""

from crusade_manager.core.words import counted, listed
from crusade_manager.games.asc.battle.placing import choose_facing, place, place_cell
from crusade_manager.games.asc.battle.position import Position
from crusade_manager.games.asc.battle.state import MARINES, TYRANIDS, Figure
from crusade_manager.games.asc.combat.rolls import marines_place_blips
from crusade_manager.games.asc.ship import NO_SECTION


def lay(position: Position, number: int) -> None:
    """Put a section on the table with its objective and cysts."""
    state, ship = position.state, position.ship
    if number in state.laid:
        return
    state.laid += (number,)
    position.refresh()
    if not position.context.ambush:
        position.say(MARINES, "Section {} comes into view.", number)
    organs = [o for o in state.organs if o.section == number and not o.destroyed]
    if organs:
        held = [f"the {position.organ_armour(o).name}" for o in organs if not o.cyst]
        if cysts := [position.organ_armour(o).name for o in organs if o.cyst]:
            held.append(counted(len(cysts), cysts[0]) if cysts[1:] else f"a {cysts[0]}")
        position.say(TYRANIDS, "Section {} holds {}.", number, listed(held))
    for organ in organs:
        if organ.cyst:
            room = ship.areas[number] & position.standing_room() & ~ship.doors
            organ.cell = place_cell(position, TYRANIDS, organ.id, "cyst", room)
        else:
            organ.cell = position.context.marker.bit_length() - 1
        position.refresh()


def lay_all(position: Position) -> None:
    """Put the whole ship on the table. A door onto nothing is then plainly a wall."""
    for number in position.ship.areas:
        lay(position, number)
    state = position.state
    state.wrecked = tuple(dict.fromkeys((*state.wrecked, *position.context.dead_ends)))
    position.refresh()


def enter(position: Position, number: int) -> None:
    """Lay a section and place its blips. The winner of the roll for surprise places them."""
    state = position.state
    if number in state.entered:
        return
    state.entered += (number,)
    lay(position, number)
    blips = [f for f in position.figures.values() if f.where == "hidden" and f.section == number]
    if not blips:
        return
    position.table.side = MARINES
    placer = MARINES if marines_place_blips(position.table) else TYRANIDS
    many = "blip" if len(blips) == 1 else f"{len(blips)} blips"
    position.say(
        placer,
        "The {} win the roll for surprise, and place the {}.",
        ("Marines", "Tyranids")[placer],
        many,
    )
    for blip in blips:
        place_blip(position, blip, placer, position.ship.areas[number])
    for blip in blips:
        if blip.where == "board":
            room = position.blast_area(blip.cell) & position.standing_room() | 1 << blip.cell
            order = place(position, 1 - placer, blip.id, "nudge", room)
            position.put(blip, position.ship.cell(order.at) or blip.cell)
    reveal_blips(position)


def enter_section_of(position: Position, cell: int) -> None:
    """Enter the section of a square that a figure has reached without opening a door."""
    if cell in position.ship.section_of:
        enter(position, position.ship.section_of[cell])


def place_blip(position: Position, blip: Figure, placer: int, area: int) -> None:
    """Have a side put a blip, or its models, on an empty square of an area."""
    room = area & position.standing_room()
    if not room:
        position.say(TYRANIDS, "There is no room for a blip, so it is lost.")
        lose_blip(position, blip)
        return
    order = place(position, placer, blip.id, "blip", room)
    position.put(blip, position.ship.cell(order.at))
    if order.verb == "models":
        convert(position, blip, TYRANIDS)


def lose_blip(position: Position, blip: Figure) -> None:
    for model in position.models_in(blip):
        model.where = "lost"
    position.take_off(blip, "unused")


def open_way(position: Position, door: int) -> None:
    """Enter what lies behind a door that has been opened or destroyed."""
    state, sides = position.state, position.ship.joins.get(door, ())
    if NO_SECTION in sides:
        state.wrecked = tuple(dict.fromkeys((*state.wrecked, door)))
        position.say(state.side, "There is nothing but wall behind the door.")
        if state.action:
            state.action.over = True
    position.refresh()
    for number in sides:
        if number != NO_SECTION:
            enter(position, number)
    reveal_blips(position)


def reveal_blips(position: Position, mover: Figure | None = None) -> bool:
    """Convert each blip that a Marine sees or stands next to. With `mover`, only it has moved."""
    known = position.context.blips
    blips = [figure for figure in position.on_board[TYRANIDS] if figure.id in known]
    if not blips or position.context.companion:
        return False
    marines = position.on_board[MARINES]
    if mover:
        blips = blips if mover.side == MARINES else [mover] if mover.id in known else []
        marines = [mover] if mover.side == MARINES else marines
    found = False
    for blip in blips:
        if is_exposed(position, blip.cell, marines):
            convert(position, blip, MARINES)
            found = True
    return found


def is_exposed(position: Position, cell: int, watchers: list[Figure]) -> bool:
    """Whether a square is next to any Marine, or is seen by one of `watchers`."""
    if position.beside(position.held[MARINES]) >> cell & 1:
        return True
    return any(position.sees(marine, cell) for marine in watchers if marine.cell)


def convert(position: Position, blip: Figure, placer: int) -> None:
    """Replace a blip with its models. The first takes its square and any action under way."""
    card, action, cell = position.cards[blip.id], position.state.action, blip.cell
    moving = action if action and action.actor == blip.id else None
    blip.where, blip.cell = "unused", 0
    position.say(TYRANIDS, "A blip is revealed: {}.", card.party.name)
    for number in card.members:
        model, first = position.figures[number], number == card.members[0]
        room = position.blast_area(cell) & position.standing_room() if cell and not first else 0
        if cell and not first and not room:
            model.where = "lost"
            position.say(TYRANIDS, "There is no room for {}, so it is lost.", model)
            continue
        model.actions, model.effects, model.busy_until = blip.actions, blip.effects, blip.busy_until
        model.overwatch, model.facing, model.spent = blip.overwatch, blip.facing, blip.spent
        position.put(model, place_cell(position, placer, number, "model", room) if room else cell)
        if moving and not first:
            model.actions, model.spent = blip.actions - 1, moving.used
        elif moving:
            moving.actor = number
        if cell and not blip.overwatch:
            choose_facing(position, model)
        if moving and first:
            moving.free = 1 << model.facing
