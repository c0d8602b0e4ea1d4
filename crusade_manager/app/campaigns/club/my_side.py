"""What a player's copy opens on: the next game, what waits, and what the organiser has said."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Literal, NamedTuple

from msgspec.structs import replace

from crusade_manager.app.campaigns.club.outbox import Waiting
from crusade_manager.app.campaigns.league import side_lists
from crusade_manager.app.campaigns.league.controller import LeagueController
from crusade_manager.app.campaigns.league.recording import LeagueCampaign
from crusade_manager.app.campaigns.league.roster_editor import with_drafts
from crusade_manager.core.lists import ArmyList
from crusade_manager.core.words import counted, listed
from crusade_manager.league import (
    boons,
    conquest,
    lineups,
    rounds,
    solo,
    treasury,
)
from crusade_manager.league.context import LeagueContext
from crusade_manager.league.facts import Fixture, Paired, Ruled
from crusade_manager.league.standings import standings
from crusade_manager.league.state import League, Side


class Task(NamedTuple):
    """Something that waits for the player."""

    kind: solo.Chore | Literal["draft", "target"]
    text: str


def tasks(controller: LeagueController, side: Side) -> Iterator[Task]:
    """What a side's player could do before its next game."""
    league = controller.league
    if with_drafts(controller, [side.id]):
        yield Task("draft", "Changes to your roster are not confirmed")
    chores = solo.chores(league, side)
    if "advance" in chores:
        yield Task("advance", chores.pop("advance"))
    game = solo.next_game_of(league, side)
    attacks = game and conquest.stake_of(league, game).attacker == side.id
    if game and attacks and not _has_chosen_target(controller.campaign, game):
        yield Task("target", "You attack, and may choose the target")
    yield from (Task(kind, text) for kind, text in chores.items())


def _has_chosen_target(campaign: LeagueCampaign, game: Fixture) -> bool:
    """Whether a game's stake has been changed since it was planned, or chosen as it was."""
    versions: list[Fixture] = []
    for fact in (entry.fact for entry in campaign.journal.entries):
        planned = fact.fixtures if isinstance(fact, Paired) else (fact,)
        versions += (each for each in planned if isinstance(each, Fixture) and each.id == game.id)
    return any(
        old == new or (old.attacker, old.territory) != (new.attacker, new.territory)
        for old, new in pairwise(versions)
    )


def standing_in_words(league: League, side: Side) -> str:
    """A side's place and value, and its budget or any debt, in sentences."""
    order = [place.side.id for place in standings(league)]
    told = [f"Worth {counted(side.value, 'point')}."]
    if league.season_games and side.id in order:
        told.insert(0, f"Number {order.index(side.id) + 1} of {len(order)} in the table.")
    if not league.terms.growth_terms.treasury:
        told.append(f"Its budget is {league.budget(side)}.")
    elif side.treasury < 0:
        told.append(treasury.in_words(side))
    return " ".join(told)


def game_in_words(context: LeagueContext, side: Side, game: Fixture | None) -> tuple[str, str]:
    """A title for a side's next game, and a few lines about it."""
    league = context.league
    if game is None:
        advice = "The next pairing comes with the organiser's next copy."
        return "No game is planned", rounds.cannot_play(league) or advice
    rivals = listed(league.side(other).with_player for other in game.sides if other != side.id)
    limit, stake = lineups.limit_in(context, game, side.id), conquest.stake_of(league, game)
    boon = boons.extra_muster(league, side.id)
    lines = (
        rounds.round_title(league, league.round_of(game), game.final),
        f"{context.scenario(game.scenario).name}, at {limit} points",
        f"Your territories add {boon} of those points." if boon else "",
        conquest.in_words(league, stake) if stake.attacker else "",
    )
    return f"You face {rivals}", "\n".join(filter(None, lines))


def _as_accepted(campaign: LeagueCampaign, side: Side) -> Side:
    """A side as the organiser has it."""
    return campaign.journal.state_before(campaign.journal.fixed).side(side.id)


def unaccepted_figures(campaign: LeagueCampaign, side: Side) -> set[int]:
    """The keys of a side's figures that the organiser lacks, or has with other gear or marks."""
    theirs = _as_accepted(campaign, side)
    known = {figure.key: (figure.enlisted.unit, figure.marks) for figure in theirs.figures}
    return {key for key, f in side.living.items() if known.get(key) != (f.enlisted.unit, f.marks)}


def list_to_show(controller: LeagueController, side: Side) -> tuple[ArmyList, str]:
    """A side as a list for others to read, and a few words on who is absent or not yet accepted.

    Its limit is what it may field, and each such figure says so in its notes.
    """
    context, campaign = controller.context, controller.campaign
    army, absent = side_lists.as_shown(context, side)
    if campaign.copy is None:
        return army, absent
    keys = unaccepted_figures(campaign, side)
    theirs = _as_accepted(campaign, side)
    if not keys and (theirs.living.keys(), theirs.played) == (side.living.keys(), side.played):
        return army, absent
    remark = "Has changes not yet accepted"
    units = tuple(
        replace(u, notes=f"Not yet accepted. {u.notes}".strip()) if u.key in keys else u
        for u in army.units
    )
    army = replace(army, units=units, notes=f"{remark}.\n{army.notes}".strip())
    return army, " · ".join(filter(None, (absent, remark)))


def answers(campaign: LeagueCampaign, side: Side) -> list[Ruled]:
    """The organiser's rulings on a side's changes, the latest first, with any second thoughts."""
    journal, found = campaign.journal, []
    entries = {entry.number: entry for entry in journal.history}
    for line, entry in reversed(entries.items()):
        if isinstance(ruled := entry.fact, Ruled) and ruled.side == side.id:
            made = entries.get(ruled.entry) if ruled.accepted else None
            if (
                made
                and (made.voided or made.corrected)
                and journal.revised_after(made.number, line)
            ):
                since = f"The organiser has since {'voided' if made.voided else 'corrected'} it."
                ruled = replace(ruled, reason=f"{since} {ruled.reason}".strip())
            found.append(ruled)
    return found


def waiting_in_words(waiting: list[Waiting], taken_back: int) -> str:
    """How many of a player's changes wait, and how many of those are still to be sent."""
    unsent = sum(not each.sent for each in waiting)
    if taken_back:
        return f"You have taken back {counted(taken_back, 'change')}. Send again to say so."
    if not waiting:
        return "Nothing of yours waits for the organiser."
    state = f"Still to send: {unsent}." if unsent else "The organiser has yet to answer."
    return f"Your copy has {counted(len(waiting), 'change')} not yet accepted. {state}"
