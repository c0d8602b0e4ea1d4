"""Trying all that waits in an inbox, in the order in which it would be accepted."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from crusade_manager.app.campaigns.club.applying import effect_in
from crusade_manager.app.campaigns.league import bot_turns, recording
from crusade_manager.app.campaigns.league.recording import LeagueCampaign
from crusade_manager.app.workspace import Workspace
from crusade_manager.core.errors import Refusal
from crusade_manager.league.facts import RosterChanged, Ruled
from crusade_manager.league.proposals.choices import ChangeRoster, GivePhoto, Proposal, ReportGame
from crusade_manager.league.proposals.effects import Disagreement, Effect
from crusade_manager.league.state import LeagueJournal


class Trial(Struct, frozen=True):
    """How one proposal fared."""

    proposal: Proposal
    effect: Effect | None = None
    """What accepting it would do, or None if it cannot be accepted."""
    problem: str = ""
    """Why it is not accepted unasked, without a full stop."""
    before: LeagueJournal | None = None
    after: LeagueJournal | None = None
    """The journal once it is accepted, or None if that is refused."""
    rival: str = ""
    """The id of a waiting report that gives another version of its game."""

    @property
    def fits(self) -> bool:
        return not self.problem

    @property
    def is_news(self) -> bool:
        """Whether accepting it adds anything that the league did not have."""
        is_photo = isinstance(self.proposal.choice, GivePhoto)
        return is_photo or bool(self.effect and (self.effect.facts or self.effect.revision))


def tried(
    workspace: Workspace,
    campaign: LeagueCampaign,
    proposal: Proposal,
    step: str = "",
    joined: bool = False,
    reason: str = "",
    another: bool = False,
) -> Trial:
    """A proposal's trial, with the journal in which it is accepted.

    That is as a new `step` or, if `joined`, within the last. A `reason` waives any objection.
    """
    try:
        effect = effect_in(workspace, campaign, proposal, another=another)
    except Refusal as refusal:
        return Trial(proposal, problem=refusal.sentence)
    try:
        after = _accepted(workspace, campaign, proposal, effect, step, joined, reason)
    except Refusal as refusal:
        shown = effect if effect.disagreement else None
        return Trial(proposal, shown, ". ".join(filter(None, (effect.objection, refusal.sentence))))
    return Trial(proposal, effect, effect.objection or effect.doubt, campaign.journal, after)


def _accepted(
    workspace: Workspace,
    campaign: LeagueCampaign,
    proposal: Proposal,
    effect: Effect,
    step: str,
    joined: bool,
    reason: str,
) -> LeagueJournal:
    """The journal with the ruling, the proposal's facts and whatever bots then do."""
    journal, step = campaign.journal, step or f"Accept: {effect.label}"
    ruled = Ruled(
        proposal=proposal.id,
        side=proposal.side,
        title=effect.label,
        accepted=True,
        reason=" ".join(filter(None, (reason, effect.note))),
        entry=len(journal.lines) + 1 if effect.facts else effect.twin,
    )
    if effect.disagreement:
        revised = recording.revised(campaign, step, effect.twin, effect.revision)
        return revised.also([(step, ruled)])
    waiver = (reason or "accepted from the inbox") if effect.objection else ""
    facts = [replace(f, reason=waiver) if isinstance(f, RosterChanged) else f for f in effect.facts]
    lines = [(effect.label, fact) for fact in facts]
    journal = (
        journal.also([(step, ruled), *lines]) if joined else journal.add(step, ruled).also(lines)
    )
    if effect.revision:
        return journal.complete(step, {effect.twin: effect.revision})
    context = recording.context_of(workspace, campaign)
    return bot_turns.with_turns(journal, context, facts[0], campaign.id) if facts else journal


def reviewed(
    workspace: Workspace, campaign: LeagueCampaign, proposals: Sequence[Proposal], step: str
) -> tuple[list[Trial], LeagueJournal]:
    """Each proposal's trial, and the journal with all that fit accepted as one step.

    Two waiting versions of one game are both held back.
    """
    held: dict[str, Trial] = {}
    while True:
        trials, journal = _accept_fitting(workspace, campaign, proposals, step, held)
        rivals = {each.proposal.id: each for each in _rivals(workspace, campaign, trials)}
        if rivals.keys() <= held.keys():
            return trials, journal
        held = rivals | held


def _accept_fitting(
    workspace: Workspace,
    campaign: LeagueCampaign,
    proposals: Sequence[Proposal],
    step: str,
    held: Mapping[str, Trial],
) -> tuple[list[Trial], LeagueJournal]:
    """Accept all that fit. The rest are tried again for as long as others are accepted."""
    done: list[Trial] = []
    pending = [*_in_order(proposals)]
    while True:
        left: list[Trial] = []
        for proposal in pending:
            trial = held.get(proposal.id) or _held_up(proposal, left)
            trial = trial or tried(workspace, campaign, proposal, step, bool(done))
            if trial.fits and trial.after:
                done.append(trial)
                campaign = replace(campaign, journal=trial.after)
            else:
                left.append(trial)
        if len(left) == len(pending):
            return [*done, *left], campaign.journal
        pending = [trial.proposal for trial in left]


def _held_up(proposal: Proposal, left: Sequence[Trial]) -> Trial | None:
    """The trial of a proposal that must wait for an earlier one of its sender's, if it must."""
    first = next((each for each in left if depends(proposal, each.proposal)), None)
    if first is None:
        return None
    return Trial(proposal, problem=f"It comes after “{first.proposal.title}”: settle that first")


def depends(later: Proposal, earlier: Proposal) -> bool:
    """Whether one change of a player's makes no sense until an earlier one has been ruled on."""
    if not later.side or later.side != earlier.side or later.stands_alone:
        return False
    return earlier.is_game or (later.is_game and isinstance(earlier.choice, ChangeRoster))


def _in_order(proposals: Sequence[Proposal]) -> Iterator[Proposal]:
    """Each player's proposals in order, and a game after all that its players did before it."""
    queues: dict[object, list[Proposal]] = {}
    for proposal in proposals:
        queues.setdefault(proposal.side or proposal.id, []).append(proposal)

    def lateness(queue: list[Proposal]) -> tuple[bool, bool, bool, int]:
        first = queue[0]
        if not isinstance(first.choice, ReportGame):
            return first.is_game, first.is_game, first.is_game, 0
        sides = {*first.choice.sides}
        places = (_place_of_game(other, sides) for other in queues.values() if other is not queue)
        # A player's report comes before one from a phone, which may lack the dice.
        return True, any(places), not first.side, first.choice.fixture

    while waiting := [queue for queue in queues.values() if queue]:
        yield min(waiting, key=lateness).pop(0)


def _place_of_game(queue: Sequence[Proposal], sides: set[int]) -> int:
    """How many proposals come before the first report of a game between these sides, or 0."""
    choices = enumerate(proposal.choice for proposal in queue)
    return next((n for n, c in choices if isinstance(c, ReportGame) and {*c.sides} == sides), 0)


def _rivals(
    workspace: Workspace, campaign: LeagueCampaign, trials: Sequence[Trial]
) -> Iterator[Trial]:
    """Both trials of each pair in which one report disagrees with another that has just fitted."""
    recorded = {
        len(trial.before.lines) + 1: trial for trial in trials if trial.fits and trial.before
    }
    for second in trials:
        if second.effect and (differs := second.effect.disagreement) and not second.rival:
            first = recorded.get(second.effect.twin)
            if first and first.effect and first.before:
                mirrored = Disagreement(differs.points, differs.other, differs.this)
                alone = tried(workspace, replace(campaign, journal=first.before), second.proposal)
                for one, other, seen in ((first, second, mirrored), (alone, first, differs)):
                    effect = replace(one.effect or second.effect, disagreement=seen, twin=0)
                    problem, rival = second.effect.objection, other.proposal.id
                    yield replace(one, effect=effect, problem=problem, rival=rival)
