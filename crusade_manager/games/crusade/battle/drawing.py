"""A position as the window draws it."""

from collections.abc import Iterator

from crusade_manager.battle.picture import NEUTRAL, Picture, Piece, Zone
from crusade_manager.battle.tags import distinct_tags
from crusade_manager.core.words import counted
from crusade_manager.games.crusade.battle import results, scenarios
from crusade_manager.games.crusade.battle.context import CENTRE, LOOT, SALVAGE
from crusade_manager.games.crusade.battle.position import Position
from crusade_manager.games.crusade.battle.state import BLIP, Figure
from crusade_manager.games.crusade.battle.turns import yet_to_act

_ABOUT = {BLIP: "Unknown until it is revealed.", LOOT: "Heavy: it slows its bearer."}


def picture(position: Position) -> Picture:
    """The position as pieces, zones and standings, with nothing hidden yet."""
    state, context = position.state, position.context
    figures = position.figures
    tags = distinct_tags(tuple((figure.side, figure.name) for figure in figures), _letters)
    return Picture(
        turn=state.turn,
        phase=context.side_name(state.side) if state.order else "Deployment",
        board=position.terrain.ground.board if position.has_board else None,
        pieces=tuple(_piece(position, *each) for each in zip(figures, tags, strict=True)),
        zones=tuple(_zones(position)) if position.has_board else (),
        standings=tuple(_standings(position)),
    )


def _letters(words: list[str], is_numbered: bool) -> str:
    """The letters on a model's base: LT for Levy Trooper 3."""
    return "".join(word[0] for word in words[:2]).upper()


def _piece(position: Position, figure: Figure, tag: str) -> Piece:
    health, loot = figure.health, figure.is_loot
    of_type = position.context.types[figure.profile_key]
    gone = health.out == "killed" and not figure.rising
    placed = position.has_board and not gone and figure.at != (0, 0)
    sides = position.context.setup.sides
    is_listed = 0 <= figure.side < len(sides) and not figure.is_blip
    return Piece(
        id=figure.id,
        side=figure.side,
        name="Loot" if loot else figure.name,
        tag="$" if loot else "?" if figure.is_blip else tag,
        at=figure.at if placed else None,
        height=figure.height,
        radius=0.3 if loot else 0.5,
        shape="counter" if loot else "blip" if figure.is_blip else "figure",
        state="out" if health.out and not loot else "down" if health.down else "ready",
        marks=tuple(_marks(position, figure)),
        about=_ABOUT.get(figure.profile_key) or of_type.about,
        group="" if figure.side == NEUTRAL else of_type.profile.name,
        miniature=sides[figure.side].miniature_of(figure.unit) if is_listed else "",
    )


def condition(position: Position, figure: Figure) -> list[str]:
    """Words for how a model that is in the fight is hurt, and whether it is hidden."""
    health, hits = figure.health, position.profile(figure).hits
    words = {
        f"{hits - health.hurt} of {hits} hits": health.hurt,
        position.rules.down: health.down,
        "wounded": health.wounded,
        "hidden": figure.hidden,
    }
    return [word for word, holds in words.items() if holds and not health.out]


def _marks(position: Position, figure: Figure) -> Iterator[str]:
    if figure.health.out:
        if not figure.is_loot:
            yield "may rise" if figure.rising else figure.health.out.replace("-", " ")
        return
    yield from condition(position, figure)
    for number, fault in figure.faults.items():
        yield f"{position.profile(figure).weapons[number].name} {fault}"
    links = {"carries": figure.load, "latched on to": figure.host, "gripped by": figure.latcher}
    for words, other in links.items():
        if other:
            yield f"{words} {position[other].name}"
    its_turn = position.state.order and figure.side == position.state.side
    flags = {
        "aiming": "aim" in figure.used,
        "owes an action": figure.debt,
        "off its mount": figure.mount,
        "in the centre": figure.in_centre,
        # Until a turn's opening rolls are made, every model still has its last turn's activation.
        "done": its_turn and figure.activation.over and bool(yet_to_act(position)),
    }
    yield from (word for word, holds in flags.items() if holds)


def _zones(position: Position) -> Iterator[Zone]:
    state, context = position.state, position.context
    scenario = context.setup.scenario
    if state.edges and (not state.order or scenario == SALVAGE):
        for side in range(1 if context.horde else len(context.setup.sides)):
            left, top, right, bottom = scenarios.zone_of(position, side)
            name = "The hunters" if context.horde else context.side_name(side)
            yield Zone(name, (left, top), size=(right - left, bottom - top), side=side)
    if scenario == CENTRE:
        yield Zone("The centre", scenarios.centre_of(position), scenarios.CENTRE_RADIUS)
    for _, at in state.entries:
        yield Zone("Forced entry", at, 0.5)
    for key, hits in state.damage.items():
        yield Zone(counted(hits, "hit"), position.terrain.features[int(key)].middle, 0.5)


def _standings(position: Position) -> Iterator[str]:
    for side, taken in enumerate(results.points_taken(position)):
        own = [figure for figure in position.figures if figure.side == side]
        parts = [
            f"{sum(not figure.health.out for figure in own)} of {len(own)} left",
            f"{counted(taken, 'point')} taken out",
            position.rules.standing_note(position, side),
        ]
        yield ", ".join(filter(None, parts))
