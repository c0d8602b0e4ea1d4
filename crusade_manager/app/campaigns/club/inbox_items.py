"""A waiting change in plain words, with its consequences."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from crusade_manager.app.campaigns.club.review import Trial, depends
from crusade_manager.core.words import listed
from crusade_manager.league import differences
from crusade_manager.league.facts import GameResult
from crusade_manager.league.proposals import choices
from crusade_manager.league.proposals.choices import Proposal
from crusade_manager.league.proposals.effects import Disagreement
from crusade_manager.league.state import League


class InboxItem(Struct, frozen=True, kw_only=True):
    """One change in the inbox."""

    proposal: Proposal
    sender: str
    title: str
    lines: Sequence[str]
    """What was chosen, in sentences."""
    consequences: differences.Changes
    """What accepting it would change, once those before it are accepted."""
    note: str
    """Why it will change nothing, as for a second report of one game."""
    problem: str
    """Why Accept all leaves it, as a sentence. Empty if it fits."""
    can_accept: bool
    """Whether the organiser can accept it now, perhaps in spite of its `problem`."""
    comes_after: str
    """If it does not fit, the id of its sender's earlier change that must be ruled on first."""
    needs: Sequence[str]
    """If it fits, the ids of the changes that lead up to it, which are accepted with it."""
    outcome: str
    """For a game that can be told, who won and by what score."""
    disagreement: Disagreement | None
    """Both versions of its game, if the league or the `rival` has another."""
    rival: str
    """The id of the waiting change that has the other version."""
    twin: int
    """The number of the entry that records its game already."""

    @property
    def id(self) -> str:
        return self.proposal.id

    @property
    def fits(self) -> bool:
        return not self.problem


def items_from(
    league: League, trials: Sequence[Trial], order: Sequence[Proposal]
) -> list[InboxItem]:
    """An item for each trial. `order` has their proposals as their senders made them."""
    fitting = {trial.proposal.id for trial in trials if trial.fits}
    places = {proposal.id: place for place, proposal in enumerate(order)}

    def first_before(proposal: Proposal) -> str:
        for earlier in order[: places[proposal.id]] if proposal.side else ():
            if earlier.side == proposal.side and (
                depends(proposal, earlier) or (earlier.id in fitting and not earlier.stands_alone)
            ):
                return earlier.id
        return ""

    return [
        _item(league, trial, "", _leading_up_to(trial, trials[:place]))
        if trial.fits
        else _item(league, trial, first_before(trial.proposal), [])
        for place, trial in enumerate(trials)
    ]


def _leading_up_to(trial: Trial, earlier: Sequence[Trial]) -> list[str]:
    """The ids of the earlier changes of a trial's sides, and of whoever those sides played.

    A story, a note or a name needs them only if it is about a figure that one of them brings.
    """
    proposal, found = trial.proposal, []
    origins = " ".join(named.origin for named in proposal.names)
    is_free = proposal.stands_alone and not isinstance(proposal.choice, choices.GivePhoto)
    if is_free and not any(each.proposal.id in origins for each in earlier):
        return []
    sides = _sides_of(trial)
    for each in reversed(earlier):
        if not each.proposal.stands_alone and sides & _sides_of(each):
            found.append(each.proposal.id)
            sides |= _sides_of(each)
    return found[::-1]


def _sides_of(trial: Trial) -> set[int]:
    choice, facts = trial.proposal.choice, trial.effect.facts if trial.effect else ()
    sides = {trial.proposal.side, *(choice.sides if isinstance(choice, choices.AboutGame) else ())}
    sides |= {result.side for f in facts if isinstance(f, GameResult) for result in f.sides}
    return sides - {0}


def _item(league: League, trial: Trial, first: str, needs: Sequence[str]) -> InboxItem:
    proposal, effect, before, after = trial.proposal, trial.effect, trial.before, trial.after
    changes = differences.journal_differences(before, after) if before and after else {}
    return InboxItem(
        proposal=proposal,
        sender=sender_of(league, proposal),
        title=effect.label if effect else proposal.title,
        lines=effect.lines if effect else [*as_sent(proposal)],
        consequences=changes,
        note=effect.note if effect else "",
        problem=f"{trial.problem}." if trial.problem else "",
        can_accept=after is not None and not first,
        comes_after=first,
        needs=needs,
        outcome=effect.lines[0] if effect and proposal.is_game else "",
        disagreement=effect.disagreement if effect else None,
        rival=trial.rival,
        twin=effect.twin if effect else 0,
    )


def sender_of(league: League, proposal: Proposal) -> str:
    """Who or what a change came from."""
    if side := league.sides.get(proposal.side):
        return side.with_player
    if proposal.side:
        return "A side that has left"
    return "A result file" if isinstance(proposal.choice, choices.ResultFile) else "A phone"


def as_sent(proposal: Proposal) -> Iterator[str]:
    """What a change holds, told from that alone, for when its command cannot be run."""
    names = {(named.side, named.key): named.name for named in proposal.names}
    match choice := proposal.choice:
        case choices.WriteStory() | choices.WriteNote() | choices.ResultFile():
            yield choice.text
        case choices.TakeAdvance() | choices.RollOnTable() if choice.dice:
            yield f"Rolled {listed(map(str, choice.dice))}."
        case choices.ChangeRoster():
            yield from (f"Recruits {unit.name}." for unit in choice.recruits)
            yield from (f"Changes {was.name}." for was, _ in choice.edits)
            gone = (names.get((proposal.side, key), "a figure") for key in choice.dismissed)
            yield from (f"Dismisses {name}." for name in gone)
        case choices.ReportGame(game=game):
            yield f"{names.get((game.winner, 0), 'A side')} won." if game.winner else "Nobody won."
            for result in game.sides:
                for loss in result.losses:
                    rolls = ((loss.dice, "to survive"), (loss.scar_dice, "for a scar"))
                    faces = ", then ".join(f"{listed(map(str, d))} {why}" for d, why in rolls if d)
                    name = names.get((result.side, loss.figure), "A hired figure")
                    yield f"{name} fell{f', and rolled {faces}' if faces else ''}."
            yield from filter(None, (game.notes, *(result.notes for result in game.sides)))
