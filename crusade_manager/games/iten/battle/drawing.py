"""Draws a position as a picture: its pieces, its zones and how each side stands."""

from collections.abc import Iterator
from typing import Literal

from msgspec.structs import replace

from crusade_manager.battle.geometry.shapes import Box
from crusade_manager.battle.picture import NEUTRAL, Picture, Piece, Zone
from crusade_manager.battle.tags import distinct_tags
from crusade_manager.core.words import counted
from crusade_manager.games.iten.battle.position import Position
from crusade_manager.games.iten.battle.state import LIVE, Figure, Token
from crusade_manager.games.iten.combat.attacks import BLAST_RADIUS

POWER_NAMES = {
    "bless-armour": "Blessed armour",
    "bless-weapon": "Blessed weapon",
    "feet-of-lead": "Feet of Lead",
    "levitate": "Levitating",
    "mask-of-death": "Mask of Death",
    "path-of-light": "Path of Light",
    "true-grit": "True Grit",
    "venom": "Venom",
    "warpstare": "Warpstare",
    "zone-of-shadows": "Zone of Shadows",
}
_FAULTS = {
    "left": "no left turn", "right": "no right turn", "forwards": "reverse only",
    "backwards": "no reverse", "brakes": "no brakes", "engine": "immobilised",
}  # fmt: skip
_PLACES = ("1st", "2nd", "3rd", "4th", "5th")


def box_zone(label: str, box: Box, side: int = NEUTRAL) -> Zone:
    return Zone(label, box[:2], size=(box[2] - box[0], box[3] - box[1]), side=side)


def _marks(position: Position, figure: Figure) -> Iterator[str]:
    """The short notes on a figure's condition that are shown with its piece."""
    card = position.card(figure)
    if figure.status not in LIVE:
        left, out = ("left behind", "wrecked") if card.vehicle else ("got away", "taken out")
        yield {"reserve": "not yet placed", "left": left, "out": out}[figure.status]
        return
    if figure.aboard:
        yield f"aboard {position.piece_of(figure).name}"
    if card.vehicle:
        yield f"{len(position.riders(figure))} aboard"
        yield from (_FAULTS[fault] for fault in figure.faults)
        if plates := figure.card.count("|"):
            yield f"armour −{plates}"
    if figure.contacts and not position.has_board:
        yield f"fighting {position.names(figure.contacts)}"
    if figure.on_the_move and not position.has_board:
        yield "moved"
    for power, turns in figure.spells.items():
        name = POWER_NAMES.get(power, power)
        yield f"{name}, {counted(turns, 'turn')}" if turns > 1 and power != "feet-of-lead" else name
    for attack in (*card.unit.attacks, *figure.borrowed):
        if attack.weapon in figure.broken:
            yield f"{attack.name} {'lost' if card.vehicle else 'ruined'}"
        elif attack.uses:
            yield f"{attack.name}: {attack.uses - figure.used.get(attack.weapon, 0)} left"
    yield from (f"carries the {attack.name}" for attack in figure.borrowed)
    if "desperate-shot" in card.unit.effects and not figure.desperate:
        yield "Desperate Shot unused"
    if figure.quarry:
        yield f"hunts {position.figure(figure.quarry).name}"
    if figure.daemon:
        yield f"possessed until turn {figure.daemon}"
    if figure.drained:
        yield "spent for the turn"
    if figure.gasping:
        yield "in vacuum"
    if figure.reached:
        yield "reached the objective"
    yield from (f"has the {t.name.lower()}" for t in position.state.tokens if t.bearer == figure.id)


def _letters(words: list[str], is_numbered: bool) -> str:
    """The letters on a figure's base: B for Ork Boy 3, BM for Big Mek and Wa for Warboss."""
    if is_numbered:
        return words[-1][0].upper()
    return words[0][0] + words[-1][0] if words[1:] else words[0][:2]


def _piece(position: Position, figure: Figure, tag: str) -> Piece:
    card = position.card(figure)
    shape: Literal["vehicle", "leader", "figure"] = "vehicle" if card.vehicle else "figure"
    state: Literal["ready", "down", "out"] = "down" if figure.status == "down" else "ready"
    origin, sides = figure.origin, position.context.sides
    return Piece(
        id=figure.id,
        side=figure.side,
        name=figure.name,
        tag=tag,
        at=figure.at,
        height=figure.height,
        radius=0.5 if position.on_grid else card.radius,
        facing=figure.facing if card.vehicle else None,
        shape="leader" if figure.id in position.state.leaders else shape,
        state="out" if figure.status == "out" else state,
        marks=tuple(_marks(position, figure)),
        about=card.about,
        miniature=sides[origin[0]].miniature_of(origin[1]) if origin else "",
    )


def _counter(position: Position, token: Token) -> Piece:
    """A token's piece. What a blip holds is shown to its own side alone."""
    at, height = token.at, token.height
    if token.bearer and at:
        bearer = position.figure(token.bearer)
        (x, y), height = position.spot(bearer), bearer.height
        at = max(x - 0.4, 0), max(y - 0.4, 0)
    piece = Piece(
        id=token.id,
        side=token.side,
        name=token.name,
        tag=token.tag,
        at=at,
        height=height,
        radius=0.3 if token.bearer else 0.45,
        shape="blip" if token.kind == "blip" else "counter",
    )
    if token.holds is None:
        return piece
    about = position.names(token.holds) or "A sensor ghost"
    return replace(piece, about=about, secret=token.side, mask=piece)


def _zones(position: Position) -> Iterator[Zone]:
    state = position.state
    if state.deploying:
        yield box_zone("Deployment", state.deploying)
    if state.blast and position.ground.inside(state.blast):
        yield Zone("Blast", state.blast, BLAST_RADIUS)
    for lane in state.lanes:
        yield Zone("Path of Light", lane.end, 0.5, tail=(*lane.start, 0.5))
    for psyker in map(position.figure, state.shadows):
        if "zone-of-shadows" in psyker.spells:
            inches = position.power_inches(psyker, "zone-of-shadows")
            yield Zone("Zone of Shadows", position.spot(psyker), inches + 0.5, side=psyker.side)
    for order in state.declared if state.phase == "Shooting" else ():
        end = order.at or position.figure(order.target).at
        for shooter in map(position.figure, (order.actor, *order.others)):
            if end and shooter.status in LIVE:
                yield Zone("", end, 0.04, side=shooter.side, tail=(*position.spot(shooter), 0.04))
    yield from position.scenario.zones(position)


def _standing(position: Position, side: int) -> str:
    state = position.state
    own = [f for f in position.figures if f.origin and f.origin[0] == side]
    own = [f for f in own if not (f.status == "left" and position.is_vehicle(f))]
    parts = [f"{sum(f.status != 'out' for f in own)} of {len(own)} left"]
    if possessed := sum(bool(f.daemon) and f.status != "out" for f in own):
        parts.append(f"{possessed} possessed, which counts as lost")
    if state.turn and side in state.initiative:
        parts.insert(0, f"goes {_PLACES[state.initiative.index(side)]}")
    return " · ".join(filter(None, (*parts, position.scenario.standing(position, side))))


def picture(position: Position) -> Picture:
    """The position as pieces, zones and standings, with nothing hidden yet."""
    state = position.state
    listed = [figure for figure in position.figures if figure.origin]
    tags = distinct_tags(tuple((figure.side, figure.name) for figure in listed), _letters)
    # A replay adds each new piece at the end, and neutrals are the last to appear.
    pieces = [_piece(position, *each) for each in zip(listed, tags, strict=True)]
    pieces += [_counter(position, token) for token in state.tokens if not token.gone]
    pieces += [_piece(position, f, f.tag) for f in position.figures if not f.origin]
    return Picture(
        turn=state.turn,
        phase=state.phase,
        board=position.ground.board if position.has_board else None,
        pieces=tuple(pieces),
        zones=tuple(_zones(position)) if position.has_board else (),
        standings=tuple(_standing(position, side) for side in position.sides),
    )
