"""A result that was gathered by the page for a phone: plain JSON in a block of `chat_text`.

The JSON is `PageResult`. Only `format`, `campaign`, `version` and `sides` are needed::

    {"format": 1, "campaign": "9c1f...", "name": "Winter", "version": 42, "fixture": 7,
     "scenario": "assassination", "defender": 2, "winner": 1, "date": "2027-01-05", "notes": "",
     "sides": [
       {"id": 1, "name": "The Quiet Hand", "goals": {"objective": 1},
        "honour": {"id": 2, "name": "Kade"},
        "lost": [{"id": 1, "name": "Vell", "by_side": 2, "by": {"id": 4, "name": "Orm"},
                  "dice": [2], "scar": [3, 4], "medic": true}]},
       {"id": 2, "name": "The Ninth Sore"}]}

A figure's `id` is its key. Dice that are left out are rolled when the result is accepted, and the
musters and the stake are the fixture's. `resources/pages/result.js` writes the block.
"""

import hashlib
from collections.abc import Iterator
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from crusade_manager.core.errors import DAMAGED, Refusal
from crusade_manager.core.lists import MAX_UNITS
from crusade_manager.exchange.own_files.changes_file import Changes
from crusade_manager.exchange.own_files.versioned_json import decode_versioned
from crusade_manager.league.facts import ANY_MEDIC, GameResult, Loss, Muster, SideResult
from crusade_manager.league.proposals.choices import MAX_TEXT, Named, Proposal, ReportGame
from crusade_manager.league.scenarios import MOST_SIDES

FORMAT = 1


class PageFigure(Struct, frozen=True, kw_only=True):
    """A figure, by its key and its name."""

    id: int
    name: str


class PageLoss(PageFigure, frozen=True, kw_only=True):
    """A figure that was taken out."""

    by_side: int | None = None
    """0 if no side took it out. Left out, it is the opponent in a game of two."""
    by: PageFigure | None = None
    dice: tuple[int, ...] = ()
    scar: tuple[int, ...] = ()
    medic: bool = False
    possessed: bool = False


class PageSide(Struct, frozen=True, kw_only=True):
    """One side's part in the game."""

    id: int
    name: str
    goals: dict[str, int] = {}
    """How often it met each of the scenario's goals, by the goal's id."""
    vp: int | None = None
    """Its whole score, in place of the one that is worked out."""
    honour: PageFigure | None = None
    lost: Annotated[tuple[PageLoss, ...], Meta(max_length=MAX_UNITS)] = ()
    notes: str = ""


class PageResult(Struct, frozen=True, kw_only=True):
    """One game, as the page gathers it."""

    format: int
    campaign: str
    """The campaign's identity."""
    name: str = ""
    version: int
    """How many of the organiser's lines the page was made from."""
    fixture: int = 0
    scenario: str = ""
    """Its id. Left out, it is the fixture's."""
    defender: int = 0
    winner: int = 0
    """A side's id, or 0 for a draw."""
    date: str = ""
    notes: str = ""
    sides: Annotated[tuple[PageSide, ...], Meta(min_length=2, max_length=MOST_SIDES)]


def changes_from_page(data: bytes) -> Changes:
    """The one proposal in a block's data. The same result always has the same id."""
    if len(data) > MAX_TEXT:
        raise Refusal(f"the result is too long: the limit is {MAX_TEXT:,} characters")
    page = decode_versioned(data, PageResult, FORMAT)
    game = GameResult(
        sides=tuple(map(_side_result, page.sides)),
        scenario=page.scenario,
        defender=page.defender,
        winner=page.winner,
        day=page.date,
        notes=page.notes,
    )
    sides = tuple(side.id for side in page.sides)
    proposal = Proposal(
        id=hashlib.sha256(data).hexdigest()[:16],
        title=" v ".join(side.name for side in page.sides)[:200],
        based_on=page.version,
        choice=ReportGame(sides=sides, fixture=page.fixture, game=game),
        names=tuple(dict.fromkeys(_names(page))),
    )
    try:  # Making a struct checks none of its limits, and the inbox must read this one back.
        msgspec.json.decode(msgspec.json.encode(proposal), type=Proposal)
    except (msgspec.DecodeError, OverflowError):
        raise Refusal(DAMAGED) from None
    return Changes(format=FORMAT, campaign=page.campaign, name=page.name, proposals=(proposal,))


def _side_result(side: PageSide) -> SideResult:
    losses = (
        Loss(
            figure=lost.id,
            by_side=lost.by_side,
            by_figure=lost.by.id if lost.by else 0,
            medic=ANY_MEDIC if lost.medic else 0,
            possessed=lost.possessed,
            dice=lost.dice,
            scar_dice=lost.scar,
        )
        for lost in side.lost
    )
    return SideResult(
        muster=Muster(side=side.id),
        losses=tuple(losses),
        goals=side.goals,
        override=side.vp,
        honoured=side.honour.id if side.honour else 0,
        notes=side.notes,
    )


def _names(page: PageResult) -> Iterator[Named]:
    for side in page.sides:
        yield Named(side.id, 0, side.name)
        opponent = next((other.id for other in page.sides if other.id != side.id), 0)
        for figure in filter(None, (side.honour, *side.lost)):
            yield Named(side.id, figure.id, figure.name)
        for lost in side.lost:
            if lost.by:
                yield Named(lost.by_side or opponent, lost.by.id, lost.by.name)
