"""One figure's games in words: whom it took out, who felled it, and what it earned."""

from collections import Counter
from collections.abc import Iterator

from msgspec import Struct

from crusade_manager.core.words import listed, times
from crusade_manager.league.facts import GameResult, Loss, SideResult
from crusade_manager.league.state import Figure, League, PlayedGame, Side

_RESULTS = {"win": "A win", "draw": "A draw", "loss": "A loss"}
_FATES = {"ready": "came back", "misses-next-game": "was wounded", "dead": "died"}


class Appearance(Struct, frozen=True):
    """One game in which a figure fought."""

    title: str
    lines: tuple[str, ...]
    victims: tuple[str, ...]
    felled_by: str
    """The name of the enemy that took it out, if one did."""


def appearances(league: League, side: Side, figure: Figure) -> list[Appearance]:
    """A figure's games, the latest first."""
    found = (
        _appearance(game, result, figure)
        for game in reversed(league.played)
        for result in game.result.sides
        if result.side == side.id
    )
    return [appearance for appearance in found if appearance]


def tally(names: list[str]) -> str:
    """Names in a sentence, the most frequent first and with repeats counted."""
    return listed(times(number, name) for name, number in Counter(names).most_common())


def _appearance(game: PlayedGame, own: SideResult, figure: Figure) -> Appearance | None:
    """A figure's part in a game, or None if the game has no record that it fought."""
    key = figure.key
    others = [result for result in game.result.sides if result is not own]
    victims = tuple(
        f"{loss.name} of {other.name}"
        for other in others
        for loss in other.losses
        if (loss.by_side, loss.by_figure) == (own.side, key)
    )
    loss = next((loss for loss in own.losses if loss.figure == key), None)
    if not (victims or loss or key in (own.fought or ())):
        return None
    title = f"Game {game.number}, {game.result.scenario_name}"
    lines = tuple(_lines(game.result, own, figure, victims, loss))
    return Appearance(title, lines, victims, loss.by_name if loss else "")


def _lines(
    game: GameResult, own: SideResult, figure: Figure, victims: tuple[str, ...], loss: Loss | None
) -> Iterator[str]:
    others = listed(result.name for result in game.sides if result is not own)
    yield f"{_RESULTS[game.result_for(own.side)]} {'with' if game.allied else 'against'} {others}."
    if victims:
        yield f"Took out {listed(victims)}."
    if loss:
        how = f"Fell to {loss.by_name}" if loss.by_name else "Was taken out"
        fate = "was captured" if loss.scar and loss.scar.capture else _FATES[loss.fate]
        fate = "was wrecked" if figure.enlisted.vehicle else fate
        yield f"{'Was possessed' if loss.possessed else how}, and {fate}."
        if loss.scar:
            yield f"{loss.scar.line}."
    for earned in own.experience:
        if earned.figure == figure.key:
            yield f"Earned {earned.xp} experience: {earned.working}."
