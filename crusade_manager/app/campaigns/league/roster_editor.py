"""Editing a side between games: its draft, what that will cost, and confirming it."""

from collections import Counter
from collections.abc import Collection
from functools import cached_property

from msgspec.structs import replace

from crusade_manager.app.campaigns.club import rights
from crusade_manager.app.campaigns.league.controller import LeagueController
from crusade_manager.app.campaigns.league.roster_drafts import RosterDraft, joining_entries
from crusade_manager.core.errors import Refusal
from crusade_manager.core.lists import ArmyList, set_leader
from crusade_manager.core.prices import PricedList, Problem
from crusade_manager.core.words import counted, listed, points
from crusade_manager.league import experience, lineups, roster_summary, rosters, treasury
from crusade_manager.league.facts import RosterChanged
from crusade_manager.league.roster_merge import carried_over
from crusade_manager.league.roster_summary import CostLine
from crusade_manager.league.state import Figure, LeagueJournal


class RosterEditor:
    """One side's roster with its draft, as they are now. Make a new one after any change."""

    def __init__(self, league: LeagueController, side_id: int) -> None:
        self._league, self._journal = league, league.campaign.journal
        self.campaign = league.campaign
        self.context, self.side = league.context, league.league.side(side_id)
        self._draft = league.roster_drafts.unconfirmed(self._journal).get(side_id)
        self._roster = rosters.roster(self.context, self.side)
        self.army = self._roster
        """The roster with the draft's edits."""
        self.left_out: list[str] = []
        """A sentence for each edit that no longer fits, after a game or a correction."""
        self.reason = self._draft.reason if self._draft else ""
        if draft := self._draft:
            self.army, self.left_out = carried_over(self.side, draft.base, draft.edited, self.army)

    @cached_property
    def change(self) -> RosterChanged | None:
        """The fact that the draft would become, if it changes anything."""
        return rosters.proposed_change(self.context, self.side, self.army) if self._draft else None

    @property
    def has_draft(self) -> bool:
        return bool(self.change or self.left_out)

    @property
    def title(self) -> str:
        """What the draft does, which is also its entry's label."""
        if self.change is None:
            return f"Nothing is left of the draft for {self.side.name}"
        return roster_summary.title(self.side, self.change)

    @cached_property
    def lines(self) -> list[CostLine]:
        if self.change is None:
            return []
        named = rosters.with_recruits_named(self.context, self.side, self.army)
        return roster_summary.cost_lines(self.context, self.side, self._roster, named, self.change)

    @property
    def cost(self) -> int:
        return sum(line.cost for line in self.lines)

    @property
    def cost_in_words(self) -> str:
        """What the draft costs and what that leaves, as in "Costs 21. Treasury 34 → 13"."""
        league, cost = self.context.league, self.cost
        if league.terms.growth_terms.treasury:
            name, funds = "Treasury", self.side.treasury
        else:
            name = "Budget left"
            funds = league.budget(self.side) - self.context.edition.price(self._roster).total
        if not cost:
            return f"Costs nothing. {name} {points(funds)}"
        price = f"Costs {cost}" if cost > 0 else f"Gives back {-cost}"
        if self.change and (off := sum(x.points for x in roster_summary.discounts(self.change))):
            price += f", after {off} off for a boon"
        return f"{price}. {name} {points(funds)} → {points(funds - cost)}"

    @cached_property
    def objection(self) -> str:
        """Why the draft cannot be confirmed without the organiser's reason, if it cannot."""
        try:
            if self.change:
                self._with_entry("")
        except Refusal as refusal:
            return refusal.sentence
        return ""

    @property
    def may_waive(self) -> bool:
        """Whether a reason can waive the league's limits, which only the organiser's does."""
        return self._league.campaign.copy is None

    @property
    def can_confirm(self) -> bool:
        return bool(self.change and (self.reason.strip() or not self.objection))

    @property
    def priced(self) -> PricedList:
        """The draft's prices and problems. With a treasury, its limit is that of its next game."""
        priced = rosters.priced(self.context, self.side, self.army)
        limit = lineups.next_limit(self.context, self.side.id)
        findings = [f for f in priced.findings if not (self.change and f.code == "repriced")]
        has_treasury = self.context.league.terms.growth_terms.treasury
        if has_treasury:
            priced = replace(priced, limit=limit, limit_binds=False)
            if (short := self.cost - max(self.side.treasury, 0)) > 0:
                message = f"The draft costs {short} more than the treasury holds."
                findings.insert(0, Problem("unpaid", message))
            if self.side.treasury < 0:
                findings.append(Problem("debt", treasury.in_words(self.side), note=True))
        if limit < priced.total and (has_treasury or priced.total <= priced.limit):
            message = f"It can field {limit} points in its next game, and must bench the rest."
            findings.append(Problem("reserves", message, note=True))
        league, figures = self.context.league, self.side.living.values()
        due = {figure.key for figure in figures if experience.advances_due(league, figure)}
        units = (
            replace(u, badges=(*u.badges, "Advance")) if u.key in due else u for u in priced.units
        )
        return replace(priced, units=tuple(units), findings=tuple(findings))

    @property
    def stash(self) -> Counter[str]:
        """The ids of what the draft leaves in the stash."""
        stash = Counter(item.id for item in self.side.stash)
        if self.change and (bill := self.change.bill):
            stash.update(item.id for item in bill.stashed)
            stash.subtract(item.id for item in bill.unstashed)
        return +stash

    def refund_in_words(self, key: int) -> str:
        """What dismissing a figure would bring, where that is not simply its price."""
        has_treasury = self.context.league.terms.growth_terms.treasury
        if not (has_treasury and self.side.has_played and key in self.side.living):
            return ""
        refund = treasury.refund(self.context, self.side, self._roster, key).points
        return f"Dismissal refunds {refund or 'nothing'}"

    def veteran(self, key: int) -> Figure | None:
        """The figure with this key, unless it is only the draft's recruit."""
        return self.side.living.get(key)

    @property
    def successors(self) -> dict[int, str]:
        """The names of those who could take the place of a Leader who is gone, by key."""
        if self.change and self.change.leader:
            return {}
        return {u.key: u.name for u in rosters.successors(self.context, self.side, self.army)}

    def edit(self, army: ArmyList, label: str, merge: str = "") -> None:
        """Take `army` as the draft. Edits in a row with one `merge` key undo as one."""
        rights.check_own(self._league.campaign, self.side.id)
        known = {unit.key for unit in self.army.units}
        # Raising a count makes recruits, and each time is a step of its own.
        merge = merge if all(unit.count == 1 for unit in army.units) else ""
        army = rosters.with_recruits_named(self.context, self.side, army, known)
        changes = rosters.proposed_change(self.context, self.side, army)
        self._keep(army if changes else None, self.reason, label, merge)

    def appoint_leader(self, key: int) -> None:
        self.edit(set_leader(self.army, key, True), f"{self.army.unit(key).name} leads")

    def give_reason(self, reason: str) -> None:
        """Note the organiser's reason, which waives the league's limits."""
        self._keep(self.army, reason, "Edit the organiser's reason", "reason")

    def discard(self) -> None:
        if self._draft:
            self._keep(None, "", "Discard the draft", "")
            when = ", once this result is closed" if self._league.post_game else ""
            self._league.told.emit(f"The draft is discarded. Undo brings it back{when}.")

    def confirm(self) -> None:
        """Store the draft as one entry."""
        longer = self._with_entry(self.reason)
        self._league.roster_drafts.mark_confirmed(self.side.id, longer.entries[-1].number)
        self._league.store(longer)
        self._league.told.emit(f"{self.title}.")

    def _with_entry(self, reason: str) -> LeagueJournal:
        if self.change is None:
            raise Refusal("there is nothing to confirm")
        if not reason.strip():
            rosters.check_terms(self.context, self.side, self.army, self.change)
        fact = roster_summary.with_told(self.context.catalogue(self.army), self.side, self.change)
        return self._journal.add(self.title, replace(fact, reason=reason.strip()))

    def _keep(self, army: ArmyList | None, reason: str, label: str, merge: str) -> None:
        side, journal = self.side, self._journal
        draft = None
        if army:
            draft = RosterDraft(
                base=self._roster,
                edited=self.context.edition.packed(army),
                reason=reason,
                joined=joining_entries(journal)[side.id],
                journal_steps=journal.steps,
            )
        self._league.roster_drafts.keep(journal, side.id, draft, f"{side.name}: {label}", merge)


def with_drafts(
    league: LeagueController, among: Collection[int] | None = None
) -> list[RosterEditor]:
    """An editor for each side that has a draft, or for each such side `among` these ids."""
    sides = league.roster_drafts.unconfirmed(league.campaign.journal)
    editors = (RosterEditor(league, side) for side in sides if among is None or side in among)
    return [editor for editor in editors if editor.has_draft]


def draft_warning(league: LeagueController, among: Collection[int] | None = None) -> str:
    """What to tell those who are about to play, if any of these sides has a draft."""
    names = [editor.side.name for editor in with_drafts(league, among)]
    if not names:
        return ""
    whom = listed(names) if len(names) <= 3 else counted(len(names), "side")
    if league.post_game and league.post_game.game.source:
        return f"Changes to {whom} are not confirmed. They can count only from the next game."
    return f"Changes to {whom} are not confirmed, and count in no game until they are."
