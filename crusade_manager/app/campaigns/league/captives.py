"""Sending captives home: for a ransom, in a swap, or for nothing."""

from typing import NamedTuple

from crusade_manager.app.campaigns.league.controller import LeagueController
from crusade_manager.core.words import points
from crusade_manager.league import treasury
from crusade_manager.league.state import Figure, League, Side


class Captive(NamedTuple):
    """A figure that is held, with its own side and its captor."""

    figure: Figure
    side: Side
    captor: Side


def captives_of(league: League, side: Side) -> list[Captive]:
    """A side's own figures that others hold."""
    return [Captive(figure, side, league.side(figure.captor)) for figure in side.captives]


def held_by(league: League, captor: Side) -> list[Captive]:
    return [Captive(figure, side, captor) for side, figure in treasury.held_by(league, captor)]


def swaps_for(league: League, captive: Captive) -> list[Captive]:
    """Those whom a captive's side holds of its captor's."""
    return [c for c in held_by(league, captive.side) if c.side.id == captive.captor.id]


def ransom_preview(captive: Captive, price: int) -> list[str]:
    """What a ransom would do to each side's treasury, and to the captive.

    Refuses one that the captive's side cannot pay.
    """
    treasury.check_funds(captive.side, price)
    treasuries = [
        f"{side.name}: treasury {points(side.treasury)} → {points(side.treasury + gain)}"
        for side, gain in ((captive.side, -price), (captive.captor, price))
    ]
    return [*treasuries, f"{captive.figure.name} comes back fit for the next game."]


def free(league: LeagueController, captive: Captive, ransom: int = 0) -> None:
    """Send a captive home, for a ransom that its side must be able to pay or for nothing."""
    figure, side, captor = captive
    label = f"{side.name} ransoms" if ransom else f"{captor.name} releases"
    league.add(f"{label} {figure.name}", treasury.freed(side, figure, ransom))
    league.told.emit(f"{figure.name} is back with {side.name}.")


def swap(league: LeagueController, one: Captive, other: Captive) -> None:
    """Send two captives home, as one step."""
    label = f"{one.figure.name} is swapped for {other.figure.name}"
    facts = (treasury.freed(captive.side, captive.figure) for captive in (one, other))
    league.store(league.campaign.journal.add(label, *facts))
    league.told.emit(f"{label}.")
