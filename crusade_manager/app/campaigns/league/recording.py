"""A league's commands that need the library, the date or fresh dice."""

import secrets
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from datetime import date
from pathlib import Path

from msgspec.structs import replace

from crusade_manager.app.campaigns import store
from crusade_manager.app.campaigns.league import bot_turns
from crusade_manager.app.campaigns.store import Campaign
from crusade_manager.app.workspace import Workspace
from crusade_manager.core.dice import Pending, Recorded, Seeded
from crusade_manager.core.errors import Refusal, at
from crusade_manager.exchange.files import read_toml
from crusade_manager.exchange.own_files.result_file import (
    AdvanceChoice,
    advances_from_table,
    draft_from_table,
)
from crusade_manager.exchange.own_files.result_warnings import warnings_about
from crusade_manager.league import experience, results
from crusade_manager.league.attendance import games_to_complete
from crusade_manager.league.context import LeagueContext
from crusade_manager.league.facts import Fact, GameResult
from crusade_manager.league.fold import apply
from crusade_manager.league.growth_facts import Advance
from crusade_manager.league.rules import LeagueRules
from crusade_manager.league.state import Figure, League, LeagueJournal, Side

LeagueCampaign = Campaign[Fact, League]


def leagues(workspace: Workspace, game: str = "") -> Iterator[LeagueCampaign]:
    """Every league outside the bin that can be read, or only those of one game."""
    for document in store.names(workspace).values():
        summary = store.summary_of(document)
        if summary.kind == "league" and game in ("", summary.game):
            with suppress(Refusal):  # The Campaigns screen shows it, with the reason.
                yield store.open_campaign(workspace, document.id)


def context_of(
    workspace: Workspace, campaign: LeagueCampaign, before: int | None = None
) -> LeagueContext:
    """The league as it stands, or just before the entry with this number, with its rules."""
    assert isinstance(campaign.rules, LeagueRules)
    league = campaign.state if before is None else campaign.journal.state_before(before)
    return LeagueContext(league, campaign.rules.options, store.edition_of(workspace, campaign))


def context_after(workspace: Workspace, campaign: LeagueCampaign, *facts: Fact) -> LeagueContext:
    """A copy of the league as it would be after these facts, to which more can be applied."""
    context = context_of(workspace, campaign, len(campaign.journal.lines))
    for fact in facts:
        apply(context.league, fact)
    return context


def roller(seed: int | None = None) -> Seeded:
    """Dice for the app to roll, fresh unless a seed is given."""
    return Seeded(secrets.randbits(64) if seed is None else seed, narrating=False)


def revised(campaign: LeagueCampaign, label: str, number: int, fact: Fact | None) -> LeagueJournal:
    """The journal with an entry corrected or, without a fact, voided.

    A figure that this brings back joins none of the games that were played without it, and a
    voided game changes no other game's number.
    """
    old = campaign.journal
    new = old.void(label, number) if fact is None else old.correct(label, number, fact)
    new = new.complete(label, games_to_complete(old.entries, new.entries, number))
    if fact is None and isinstance(old.entry(number).fact, GameResult):
        new = new.complete(label, _next_game_numbered(old, new, number))
    return new if fact else bot_turns.without_turns(new, label, number)


def _next_game_numbered(old: LeagueJournal, new: LeagueJournal, voided: int) -> dict[int, Fact]:
    """The first game after a voided one, if any, with the number that it had, by its entry."""
    before = sum(isinstance(e.fact, GameResult) for e in old.entries if e.number <= voided)
    for entry in new.entries:
        if entry.number > voided and isinstance(entry.fact, GameResult):
            return {entry.number: replace(entry.fact, number=old.state.played[before].number)}
    return {}


def with_game(
    campaign: LeagueCampaign,
    game: GameResult,
    correcting: int | None = None,
    advances: Sequence[Advance] = (),
) -> LeagueJournal:
    """The journal with a settled game added, or in place of the entry with this number.

    A new game's advances are entries of their own, in the same step.
    """
    if correcting is not None:
        return revised(campaign, f"Correct {game.title}", correcting, game)
    dated = replace(game, day=game.day or date.today().isoformat())
    return campaign.journal.add(game.title, dated, *advances)


def record_file(
    workspace: Workspace,
    campaign: LeagueCampaign,
    path: Path,
    seed: int | None = None,
    warn: Callable[[str], object] = lambda _: None,
) -> LeagueCampaign:
    """Record the game in a result file, making the rolls that it leaves out.

    Once the game is stored, `warn` is told of anything in the file that looks like a slip.
    """
    table, context = read_toml(path), context_of(workspace, campaign)
    with at(path):
        draft = draft_from_table(table, context)
        game = results.settle(context, draft, dice := roller(seed))
        named, after = advances_from_table(table, context), context_after(workspace, campaign, game)
        named = {side: choices for side, choices in named.items() if campaign.acts_for(side)}
        longer = with_game(campaign, game, advances=[*_advances(after, named, dice)])
        longer = bot_turns.with_turns(longer, context, game, campaign.id)
    stored = store.store(workspace, campaign, longer)
    for warning in warnings_about(table, draft, context):
        warn(warning)
    return stored


def _advances(
    context: LeagueContext, named: dict[int, list[AdvanceChoice]], dice: Seeded
) -> Iterator[Advance]:
    """The advances that a file names, and then the others that its sides have earned.

    Each is applied to the context's league.
    """
    for side_id, choices in named.items():
        side = context.league.side(side_id)
        for choice in choices:
            figure = side.figure(choice.figure)
            yield take_advance(context, side, figure, dice, choice.dice, choice.keep - 1)
        while not side.bot and (waiting := experience.waiting(context.league, side)):
            yield take_advance(context, side, waiting[0], dice)


def take_advance(
    context: LeagueContext,
    side: Side,
    figure: Figure,
    dice: Seeded,
    faces: tuple[int, ...] = (),
    kept: int = 0,
) -> Advance:
    """Roll a figure's advance, unless that has been done, keep one, and apply it to the league."""
    given = Recorded(faces, then=None if faces else dice, narrating=False)
    with at(side.name), at(figure.name):
        try:
            offer = figure.offer or experience.roll_advance(given, context, side, figure)
        except Pending:
            raise Refusal("give the dice of both rolls for its advance, or none") from None
        given.finish()
    advance = replace(offer, kept=min(kept, len(offer.offered) - 1))
    apply(context.league, advance)
    return advance
