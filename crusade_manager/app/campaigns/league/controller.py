"""The controller behind an open league's page."""

from collections.abc import Callable, Collection, Iterable
from typing import Any

from msgspec.structs import replace

from crusade_manager.app.battles import campaign_link
from crusade_manager.app.battles.store import BATTLE, Battle, open_battle
from crusade_manager.app.callbacks import Callbacks
from crusade_manager.app.campaigns import store
from crusade_manager.app.campaigns.club import rights
from crusade_manager.app.campaigns.league import battles, bot_turns, drafts, recording
from crusade_manager.app.campaigns.league.dice_entry import DiceEntry
from crusade_manager.app.campaigns.league.drafts import Draft
from crusade_manager.app.campaigns.league.other_steps import OtherSteps
from crusade_manager.app.campaigns.league.post_game import PostGameController
from crusade_manager.app.campaigns.league.recording import LeagueCampaign
from crusade_manager.app.campaigns.league.roster_drafts import RosterDrafts
from crusade_manager.app.workspace import Document, Workspace
from crusade_manager.core.errors import Refusal
from crusade_manager.core.lists import ArmyList
from crusade_manager.league import (
    conquest,
    facts,
    fixtures,
    lineups,
    results,
    rosters,
    side_effects,
)
from crusade_manager.league.conquest import Stake, outcome_in_words, stake_of, with_usual_stakes
from crusade_manager.league.context import LeagueContext
from crusade_manager.league.facts import Fact, Fixture, GameResult
from crusade_manager.league.scenarios import Scenario, check_scenario
from crusade_manager.league.state import League, LeagueJournal, Side


class LeagueController:
    """An open league: its commands, the result that is being entered, and undo for both.

    A command stores its fact or raises a `Refusal`.
    """

    def __init__(self, workspace: Workspace, campaign: LeagueCampaign) -> None:
        self.workspace, self.campaign = workspace, campaign
        self.result_changed = Callbacks[[]]()
        """`post_game` has been opened, edited or closed."""
        self.figure_wanted = Callbacks[int, int]()
        """The player has asked for the page of the figure with this side and key."""
        self.side_wanted = Callbacks[int, str]()
        """The player has asked for a side's "roster", "treasury" or "captives"."""
        self.game_wanted = Callbacks[Fixture]()
        self.told = Callbacks[str]()
        self.refused = Callbacks[Refusal]()
        """A draft, or what the bots have fought, could not be stored."""
        self.post_game: PostGameController | None = None
        """The result that is being entered, if there is one."""
        self.roster_drafts = RosterDrafts(workspace, campaign.id, campaign.journal)
        self.other_steps = OtherSteps(
            lambda: (self.campaign.journal.steps, self.roster_drafts.steps)
        )
        self._opened_on: list[str] = []
        """The journal's lines when `post_game` was opened."""
        self._cancelled: Draft | None = None
        self._typing = ("", 0)
        """The `merge` key of the last typed fact, and the journal's length after it."""
        self.roster_drafts.changed.connect(self._forget_cancelled)

    @property
    def league(self) -> League:
        return self.campaign.state

    @property
    def context(self) -> LeagueContext:
        return recording.context_of(self.workspace, self.campaign)

    def refresh(self, campaign: LeagueCampaign) -> None:
        """Take the campaign as it is now stored, and go back to any result left unrecorded."""
        self.campaign = campaign
        if self.post_game and self._opened_on != campaign.journal.lines:
            self._close_result()
        if self.post_game is None:
            self._resume_result()

    # The journal

    def store(self, longer: LeagueJournal, documents: Iterable[Document] = ()) -> None:
        self._cancelled = None
        self.campaign = store.store(self.workspace, self.campaign, longer, documents)

    def add(self, label: str, fact: Fact) -> None:
        """Store a fact as one step, which Undo and the chronicle call `label`."""
        before = self.league
        self.store(self._with_bots(self.campaign.journal.add(label, fact), fact))
        self._tell_side_effects(before, fact)

    def _tell_side_effects(self, before: League, fact: Fact) -> None:
        turns = [(entry.label, entry.fact) for entry in self.campaign.journal.last_step[1:]]
        if words := side_effects.in_words(before, self.league, fact, turns):
            self.told.emit(words)

    def _with_bots(self, longer: LeagueJournal, fact: Fact) -> LeagueJournal:
        return bot_turns.with_turns(longer, self.context, fact, self.campaign.id)

    def store_when_rolled(self, label: str, entry: DiceEntry[Any]) -> None:
        """Store the fact that some dice make, with the last of them. Taking it back undoes that."""
        length = 0

        def store_rolls() -> None:
            nonlocal length
            if entry.result:
                self.add(label, entry.result)
                length = len(self.campaign.journal.lines)
            elif length == len(self.campaign.journal.lines):
                self.store(self.campaign.journal.undo())

        entry.changed.connect(store_rolls)

    def add_merged(
        self, merge: str, label: str, make: Callable[[LeagueContext], Fact | None]
    ) -> None:
        """Store the fact that `make` returns, if any.

        Facts in a row with one `merge` key become one entry, so `make` is then handed the league as
        it was before the first of them.
        """
        journal = self.campaign.journal
        if merge and self._typing == (merge, len(journal.lines)):
            before = recording.context_of(self.workspace, self.campaign, journal.entries[-1].number)
            fact = make(before)
            self.store(journal.amend(label, fact) if fact else journal.undo())
            if fact:
                self._tell_side_effects(journal.state, fact)
        elif fact := make(self.context):
            self.add(label, fact)
        self._typing = (merge if fact else "", len(self.campaign.journal.lines))

    def undo_labels(self) -> tuple[str, str]:
        """What Undo and Redo would do. While a result is open, they step through its edits."""
        if self.post_game:
            return self.post_game.undo_labels()
        journal = self.campaign.journal
        undo = self.roster_drafts.undo_label(journal) or journal.undo_label
        redo = self.roster_drafts.redo_label(journal) or journal.redo_label
        undo, redo = self.other_steps.undo_label or undo, self.other_steps.redo_label or redo
        return "Cancel the result" if self._cancelled else undo, redo

    def undo(self) -> None:
        if self.post_game:
            self.post_game.undo()
        elif self._cancelled:
            self._open_draft(self._cancelled)
        elif self.other_steps.undo_label:
            self.other_steps.undo()
        elif self.roster_drafts.undo_label(self.campaign.journal):
            self.roster_drafts.undo()
        else:
            self.store(self.campaign.journal.undo())

    def redo(self) -> None:
        if self.post_game:
            self.post_game.redo()
        elif self.other_steps.redo_label:
            self.other_steps.redo()
        elif self.roster_drafts.redo_label(self.campaign.journal):
            self.roster_drafts.redo()
        else:
            self.store(self.campaign.journal.redo())

    # Sides and terms

    def join(
        self, army: ArmyList, player: str = "", bot: bool = False, strength: int = 100
    ) -> None:
        store.check_game(self.campaign, army)
        fact = replace(rosters.join_fact(self.context, army, player, bot), strength=strength)
        self.add(f"{army.name} joins as a bot" if bot else f"{army.name} joins", fact)

    def toggle_bot(self, side: Side) -> None:
        label = f"A person takes over {side.name}" if side.bot else f"A bot takes over {side.name}"
        self.add(label, facts.HandedOver(side=side.id, bot=not side.bot))

    def rename_side(self, side: Side, name: str, player: str) -> None:
        fact = facts.Renamed(side=side.id, name=name.strip(), player=player.strip())
        if (fact.name, fact.player) != (side.name, side.player):
            played_by = f", played by {fact.player}" if fact.player else ""
            self.add(f"{side.name} is now {fact.name}{played_by}", fact)

    def toggle_retired(self, side: Side) -> None:
        label = f"{side.name} {'comes back' if side.retired else 'retires'}"
        self.add(label, facts.Retired(side=side.id, back=side.retired))

    def change_terms(self, label: str, merge: str | None = None, /, **changes: Any) -> None:
        """Change fields of the `AgreedTerms`.

        Changes in a row to the same ones are one step, or else those with one `merge` key. A key of
        "" makes a step of its own.
        """
        terms = replace(self.league.terms, **changes)
        key = " ".join(changes) if merge is None else merge
        self.add_merged(key, label, lambda old: terms if terms != old.league.terms else None)

    def switch_house_rule(self, rule: str, on: bool) -> None:
        terms, name = self.league.terms, self.context.edition.catalogue[rule].name
        others = tuple(other for other in terms.options if other != rule)
        options = (*others, rule) if on else others
        self.add(f"{name}: {'on' if on else 'off'}", replace(terms, options=options))

    def save_scenario(self, scenario: Scenario) -> None:
        """Store a scenario of the players' own, new or in place of the one with its id."""
        check_scenario(scenario, self.context.scenarios.values())
        self.add(f"The scenario {scenario.name}", facts.ScenarioSaved(scenario=scenario))

    def write_note(self, text: str, correcting: int | None = None) -> None:
        """Add a note to the chronicle, or put it in place of the entry with this number."""
        note = facts.Noted(text=text.strip())
        if not note.text:
            raise Refusal("the note is empty")
        if correcting is None:
            self.add("A note", note)
        else:
            self.store(self.campaign.journal.correct("Correct a note", correcting, note))

    # Fixtures

    @property
    def _pairing_setting(self) -> str:
        return "pairing on a map" if self.league.on_map else "pairing"

    @property
    def pairing_system(self) -> str:
        """The pairing system that was last used, or else the usual one."""
        return self.workspace.setting(self._pairing_setting, fixtures.usual_system(self.league))

    def pair_round(
        self, system: fixtures.PairingSystem, absent: Collection[int] = (), roll: bool = False
    ) -> facts.Paired:
        """Pair the sides that are here and, with `roll`, roll each game's scenario."""
        paired = fixtures.pair_round(self.league, system, absent)
        if roll:
            dice, context = recording.roller(), self.context
            rolled = (fixtures.with_random_scenario(dice, context, f) for f in paired.fixtures)
            paired = replace(paired, fixtures=tuple(rolled))
        self.add(f"Pair round {paired.round}", paired)
        self.workspace.set_setting(self._pairing_setting, system)
        if paired.bye:
            self.told.emit(f"{self.league.side(paired.bye).name} has a bye.")
        return paired

    def plan(self, sides: tuple[int, ...]) -> Fixture:
        """Plan one game, outside any round."""
        new = Fixture(id=self.league.next_fixture, sides=sides)
        (fixture,) = with_usual_stakes(self.league, [new])
        self.add(f"Plan {fixtures.title(self.league, fixture)}", fixture)
        return fixture

    def choose_scenario(self, fixture: Fixture, scenario: str, defender: int) -> None:
        if scenario != fixture.scenario:
            picked, stake = self.context.scenario(scenario), stake_of(self.league, fixture)
            defender = fixtures.usual_defender(self.league, picked, fixture.sides, stake, defender)
        chosen = fixtures.with_scenario(self.context, fixture, scenario, defender)
        self.add("Choose the scenario", chosen)

    def choose_stake(self, fixture: Fixture, stake: Stake) -> None:
        chosen = fixtures.with_stake(self.context, fixture, stake)
        self.add(conquest.stake_title(self.league, stake), chosen)

    def roll_scenario(self, fixture: Fixture) -> None:
        rolled = fixtures.with_random_scenario(recording.roller(), self.context, fixture)
        self.add("Roll the scenario", rolled)

    def muster(self, fixture: Fixture, muster: facts.Muster) -> None:
        name = self.league.side(muster.side).name
        self.add(f"Muster {name}", lineups.with_muster(fixture, muster))

    def cancel(self, fixture: Fixture) -> None:
        title = fixtures.title(self.league, fixture)
        self.add(f"Cancel {title}", facts.Cancelled(fixture=fixture.id))

    def battle_for(self, fixture: Fixture) -> Battle | None:
        """The battle in which a fixture is being fought in the app, or was."""
        origin = battles.origin_of(self.campaign, fixture)
        return campaign_link.find(self.workspace, origin.campaign, origin.fixture)

    def discard_battle(self, fixture: Fixture) -> None:
        origin = battles.origin_of(self.campaign, fixture)
        campaign_link.abandon(self.workspace, origin.campaign, origin.fixture)
        self.told.emit("The battle is in the bin, on the Battles screen.")

    # Results

    def enter_result(self, fixture: Fixture) -> None:
        """Open a fixture's result, filled in from its battle if that is over."""
        if (battle := self.battle_for(fixture)) and battle.result:
            self.open_result(battles.draft_from(self.context, fixture, battle))
        else:
            self.open_result(results.blank_draft(self.context, fixture))

    def enter_result_between(self, sides: tuple[int, ...]) -> None:
        """Open the result of the fixture that has these sides, or else of an unplanned game."""
        self.enter_result(self.league.fixture_between(sides) or Fixture(id=0, sides=sides))

    def battle_finished(self, battle: Battle) -> None:
        """Open a battle's result. If that is open already, it keeps the dice that it has."""
        if self.post_game is None or self.post_game.game.source != battle.id:
            self.enter_result(battles.fixture_of(self.campaign, battle))

    def open_result(self, game: GameResult, correcting: int | None = None) -> None:
        """Start editing a draft: a new game, or a correction of the entry with this number."""
        rights.check_own(self.campaign, *(result.side for result in game.sides))
        self._open_draft(Draft(game, correcting))

    def _open_draft(self, draft: Draft) -> None:
        if draft.correcting is None and draft.game.source in self.league.recorded_battles:
            raise Refusal("that battle has been recorded already")
        self.post_game = PostGameController(self.workspace, self.campaign, draft)
        self.post_game.edited.connect(self._edited)
        self._cancelled, self._opened_on = None, self.campaign.journal.lines
        self._edited(True)

    def record_result(self) -> None:
        """Store the open result. The battle that it came from is marked in the same write."""
        assert self.post_game is not None
        draft, longer = self.post_game.draft, self.post_game.journal()
        longer = self._with_bots(longer, draft.game)
        self._opened_on = longer.lines  # Or the refresh that storing brings would open it again.
        if draft.correcting is None and self.workspace.document(BATTLE, draft.game.source):
            battle = open_battle(self.workspace, draft.game.source)
            self.campaign = campaign_link.take(self.workspace, self.campaign, battle, longer)
        else:
            self.store(longer)
        self._drop_result(draft)
        if draft.correcting is None:
            stake = outcome_in_words(self.league, self.league.played[-1].result)
            self.told.emit(f"Recorded. {stake}".strip())
        else:
            self.told.emit("Corrected.")

    def cancel_result(self) -> None:
        """Close the open result. Undo brings back whatever had been entered."""
        assert self.post_game is not None
        self._cancelled = self.post_game.draft
        self._drop_result(self._cancelled)

    def _forget_cancelled(self, side: int) -> None:
        self._cancelled = None

    def _edited(self, is_step: bool) -> None:
        assert self.post_game is not None
        try:
            drafts.keep(self.workspace, self.campaign.id, self.post_game.draft)
        except Refusal as refusal:
            self.refused.emit(refusal)
        if is_step:
            self.result_changed.emit()

    def _close_result(self) -> None:
        self.post_game = None
        self.result_changed.emit()

    def _drop_result(self, draft: Draft) -> None:
        self._close_result()
        drafts.drop(self.workspace, self.campaign.id, draft)
        self._resume_result()

    def _resume_result(self) -> None:
        """Open the latest result that was left unrecorded, dropping any that no longer fit."""
        for draft in reversed(drafts.drafts_of(self.workspace, self.campaign.id)):
            try:
                self._open_draft(draft)
            except Refusal as refusal:
                drafts.drop(self.workspace, self.campaign.id, draft)
                self.told.emit(f"An unrecorded result no longer fits the league: {refusal}.")
            else:
                return
