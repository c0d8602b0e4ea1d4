"""The one way in which a proposal meets a journal: at the organiser's, or in an updated copy."""

from collections.abc import Mapping
from datetime import date

from msgspec.structs import replace

from crusade_manager.app.campaigns.club import received
from crusade_manager.app.campaigns.league import recording
from crusade_manager.app.campaigns.league.recording import LeagueCampaign
from crusade_manager.app.miniatures import store as miniatures
from crusade_manager.app.workspace import Workspace
from crusade_manager.core.errors import Refusal
from crusade_manager.exchange.files import parse_toml
from crusade_manager.exchange.own_files import result_file
from crusade_manager.league.facts import GameResult
from crusade_manager.league.fold import apply
from crusade_manager.league.proposals import commands, games
from crusade_manager.league.proposals.choices import GivePhoto, Proposal, ReportGame, ResultFile
from crusade_manager.league.proposals.effects import Case, Effect
from crusade_manager.league.proposals.names import Keys, Origins, rulings
from crusade_manager.league.proposals.second_reports import Recorded, compared


def effect_in(
    workspace: Workspace,
    campaign: LeagueCampaign,
    proposal: Proposal,
    replayed: Mapping[str, int] | None = None,
    another: bool = False,
) -> Effect:
    """What a proposal would do to a league, by its ordinary command. Refuses if it cannot be done.

    In a copy, `replayed` has the entry for each proposal before it. With `another`, a game is a new
    one though the league has one like it.
    """
    journal, replayed = campaign.journal, replayed or {}
    entries = {key: ruled.entry for key, ruled in rulings(journal).items()} | {**replayed}
    origins = Origins(journal, {entry: key for key, entry in replayed.items()})
    context = recording.context_of(workspace, campaign)
    case = Case(proposal, journal, context, Keys(origins, proposal), entries, campaign.identity)
    try:
        if isinstance(proposal.choice, ReportGame) and (day := proposal.choice.game.day):
            date.fromisoformat(day)
        if isinstance(proposal.choice, ResultFile):
            effect = _result_file(case, proposal.choice.text, another)
        else:
            effect = commands.effect_of(case, another)
    except (LookupError, TypeError, ValueError, ArithmeticError) as error:
        # Rules trust their ids, and these ids come from another's file.
        raise Refusal(f"it is damaged, or names something that is missing ({error})") from None
    if isinstance(proposal.choice, GivePhoto) and _replaces_own(
        workspace, campaign, proposal.choice
    ):
        effect = replace(effect, doubt="It replaces a photo of your own on the shelf")
    today = date.today().isoformat()
    dated = (
        replace(f, day=f.day or today) if isinstance(f, GameResult) else f for f in effect.facts
    )
    return replace(effect, facts=[*dated])


def _replaces_own(workspace: Workspace, campaign: LeagueCampaign, choice: GivePhoto) -> bool:
    miniature = miniatures.miniature_with_id(workspace, choice.miniature)
    if miniature is None or miniature.photo in ("", choice.photo):
        return False
    return not received.received(workspace, campaign.id).brought(miniature.photo)


def _result_file(case: Case, text: str, another: bool) -> Effect:
    """A result file's game, and the advances that it names. The others are the players' to take.

    A file names no fixture. It is a second report of its sides' last game, unless they have another
    one planned, or the two have different dates or scenarios.
    """
    table, league = parse_toml(text), case.context.league
    sides = result_file.sides_from_table(table, case.context)
    this_season = [game.result for game in league.season_games]
    last = [e for e in games.games_between(case.journal, sides)[-1:] if e.fact in this_season]
    objection = ""
    if last and not another:
        same_day = result_file.day_from_table(table) in ("", last[0].fact.day)
        scenario = result_file.scenario_from_table(table, case.context)
        played = last[0].fact
        same_scenario = scenario in (None, (played.scenario, ""), ("", played.scenario_name))
        if same_day and same_scenario and not league.fixture_between(sides):
            return _compared(case, last[0], table)
        if _repeats(case, last[0], table):
            objection = "It is the same result as the last game between these sides"
    effect = games.new_game(case, result_file.draft_from_table(table, case.context))
    after = replace(case.context, league=case.journal.state_before(len(case.journal.lines)))
    apply(after.league, effect.facts[0])
    advances, dice = [], case.dice()
    for side_id, named in result_file.advances_from_table(table, case.context).items():
        for choice in named:
            side = after.league.side(side_id)
            figure, kept = side.figure(choice.figure), choice.keep - 1
            advances.append(recording.take_advance(after, side, figure, dice, choice.dice, kept))
    return replace(effect, facts=[*effect.facts, *advances], objection=objection)


def _compared(case: Case, game: Recorded, table: Mapping[str, object]) -> Effect:
    """A file's effect as a second report. One that names no scenario agrees with any."""
    keys = {key.strip().lower() for key in table}
    table = table if "scenario" in keys else {**table, "scenario": game.fact.scenario_name}
    effect = compared(case, game, lambda old: result_file.draft_from_table(table, old))
    if any(result_file.advances_from_table(table, case.context).values()):
        return replace(effect, note=f"{effect.note} Its advances are left to the players.".strip())
    return effect


def _repeats(case: Case, game: Recorded, table: Mapping[str, object]) -> bool:
    try:
        return _compared(case, game, table).disagreement is None
    except Refusal:
        return False
