"""The controller of an open assault: who is looking, what they may see, and what they can do."""

from collections.abc import Callable, Mapping
from functools import partial

from msgspec.structs import replace

from crusade_manager.app.battles import campaign_link
from crusade_manager.app.battles.store import Battle
from crusade_manager.app.callbacks import Callbacks, TaskRunner
from crusade_manager.app.campaigns import store
from crusade_manager.app.campaigns.assault import AssaultCampaign, battles, companion_link, players
from crusade_manager.app.campaigns.assault.auto_player import AutoPlayer
from crusade_manager.app.campaigns.assault.pending_step import PendingStep
from crusade_manager.app.workspace import Workspace
from crusade_manager.core.dice import Played, Seeded
from crusade_manager.core.errors import Refusal
from crusade_manager.core.lists import ArmyList
from crusade_manager.games.asc.assault import guidance, hidden_pieces, tabletop, turn, umpire
from crusade_manager.games.asc.assault.battles import conclude, marked_result
from crusade_manager.games.asc.assault.engagement import Condition, Ending
from crusade_manager.games.asc.assault.facts import Step
from crusade_manager.games.asc.assault.moves import Move, in_battle
from crusade_manager.games.asc.assault.news import News, news_of
from crusade_manager.games.asc.assault.state import Assault, PastBattle
from crusade_manager.games.asc.assault.undo_notes import log_with_undos
from crusade_manager.games.asc.assault.view import View, view_of
from crusade_manager.games.asc.entries import MARINES, SIDE_NAMES, TYRANIDS, Side
from crusade_manager.games.asc.forces import side_of


class AssaultController:
    """An open assault. Widgets draw `view`, which holds only what `viewer` may know.

    Its owner calls `update` whenever the stored campaign changes, by a command here or otherwise.
    """

    def __init__(self, workspace: Workspace, campaign: AssaultCampaign, work: TaskRunner) -> None:
        self._workspace, self._campaign = workspace, campaign
        self._state = self._shown_state()
        self.seating = players.seating_of(workspace, campaign.id)
        self.viewer = self.seating.usual_viewer
        self.view = self._view()
        self._news_read: object = None
        self.curtained = False
        """The Tyranids' side has been asked for, and waits until the Marine player looks away."""
        self.changed = Callbacks[[]]()
        """There is a new `view`."""
        self.handed_over = Callbacks[[]]()
        """`viewer` or `curtained` has been set."""
        self.auto_player = AutoPlayer(workspace, campaign, self.seating, work)
        self.auto_player.toggled.connect(self.update)

    @property
    def name(self) -> str:
        return self._campaign.name

    def update(self, campaign: AssaultCampaign | None = None) -> None:
        """Work out `view` and what the bots do next, of `campaign` if there is a newer one."""
        earlier, self._campaign = self._campaign, campaign or self._campaign
        self._pass_on_marks(earlier.state)
        before, self._state = self._state, self._shown_state()
        if in_battle(before) and not in_battle(self._state):
            # Both players are at the screen, where the boards are about to return.
            self.leave()
        self.view = self._view()
        self.auto_player.update(self._campaign, self.seating)
        self.changed.emit()

    def _pass_on_marks(self, earlier: Assault) -> None:
        """Put on an open companion's cards what a step, an undo or a redo has changed."""
        was, state = earlier.battle, self._campaign.state
        if not (was and state.battle) or was == state.battle:
            return
        is_same = (earlier.clock.turn, was.line) == (state.clock.turn, state.battle.line)
        if is_same and (battle := battles.open_companion(self._workspace, self._campaign)):
            companion_link.mark_cards(self._workspace, battle, state.battle, was)

    def _shown_state(self) -> Assault:
        """The journal's state, with the marks of an open companion."""
        state = self._campaign.state
        if battle := battles.open_companion(self._workspace, self._campaign):
            return replace(state, battle=companion_link.shown_page(state.current_battle(), battle))
        return state

    def _view(self) -> View:
        log = log_with_undos(self._campaign.journal)
        return view_of(replace(self._state, log=log), self.viewer)

    def news(self) -> list[News]:
        """What the latest step did that deserves a panel, until that has been put away."""
        latest = self._campaign.journal.last_step
        watching = self.seating.only_bots and not self.view.verdict
        if watching or latest == self._news_read:
            return []
        return news_of(self._state, [entry.fact for entry in latest])

    def put_news_away(self) -> None:
        self._news_read = self._campaign.journal.last_step
        self.changed.emit()

    def add(self, label: str, *steps: Step) -> None:
        """Store steps as one entry of the journal, after any new marks of a companion."""
        campaign = battles.copy_marks(self._workspace, self._campaign)
        store.store(self._workspace, campaign, campaign.journal.add(label, *steps))

    # Who plays, and who is looking

    def set_seating(self, seating: players.Seating) -> None:
        players.set_seating(self._workspace, self._campaign.id, seating)
        before, self.seating = self.seating, seating
        self.look_as(self.viewer if seating.bots == before.bots else seating.usual_viewer)
        self.auto_player.resume()

    def hand_over(self) -> None:
        """Show the other side's view. The Tyranids' is behind a curtain while it holds secrets."""
        if self.viewer == TYRANIDS:
            self.look_as(MARINES)
        elif self.view.verdict or MARINES in self.seating.bots:
            self.look_as(TYRANIDS)
        else:
            self.curtained = True
            self.handed_over.emit()

    def look_as(self, side: Side) -> None:
        self.viewer, self.curtained = side, False
        self.update()
        self.handed_over.emit()

    def leave(self) -> None:
        """Hide the secrets from the next `update` on: whoever comes back may be someone else."""
        self.viewer = self.seating.usual_viewer

    def can_join(self, side: Side, army: ArmyList) -> bool:
        edition = store.edition_of(self._workspace, self._campaign)
        return army.game == edition.game.id and side_of(edition.catalogue_for(army), army) == side

    def join(self, side: Side, army: ArmyList) -> None:
        if not self.can_join(side, army):
            raise Refusal(f"{army.name} is not a force of {SIDE_NAMES[side]}")
        store.join(self._workspace, self._campaign, army)

    def join_samples(self) -> None:
        players.join_samples(self._workspace, self._campaign)

    # The strategic turn

    def make_move(self, move: Move, card: str = "") -> PendingStep:
        """Make a move, at once unless it has a question. `card` is a real card that was turned."""
        rule = partial(turn.make_move, self._state, move, card=card)
        dice = partial(turn.app_dice, self._state, move)
        pending = self._begin(guidance.move_label(self._state, move), rule, dice)
        tyranids_next = (self.viewer, self.view.to_act) == (MARINES, TYRANIDS)
        if move.kind == "end" and not pending.question and tyranids_next and not self.seating.bots:
            self.hand_over()
        return pending

    def _begin(
        self, label: str, rule: Callable[[Played], Step], dice: Callable[[], Seeded]
    ) -> PendingStep:
        lines = self._campaign.journal.lines

        def keep(step: Step) -> None:
            if lines != self._campaign.journal.lines:
                raise Refusal("the assault has moved on meanwhile")
            self.add(label, step)

        return PendingStep(label, rule, dice, self.seating.real_dice, keep)

    # A battle on screen

    @property
    def people_fight(self) -> bool:
        """Whether a battle has begun, and is not simply left to two bots."""
        return in_battle(self._state) and not self.seating.only_bots

    def stored_battle(self) -> Battle | None:
        return battles.stored_battle(self._workspace, self._campaign)

    def play_battle(self, companion: bool = False) -> Battle | None:
        """The current battle to open, begun if need be. If it is over, take its result instead."""
        battle = self.stored_battle()
        if battle and battle.result and not self.has_taken(battle):
            self.take_result(battle)
            return None
        page = self._shown_state().current_battle()
        battle = battle or battles.start(self._workspace, self._campaign, self.seating, companion)
        if not battle.setup.on_cards:
            return battle
        return companion_link.mark_cards(self._workspace, battle, page)

    def has_taken(self, battle: Battle) -> bool:
        """Whether a companion's marks have been copied to the current battle."""
        return campaign_link.taken(self._workspace, self._campaign, battle.id)

    def take_result(self, battle: Battle) -> None:
        battles.take_result(self._workspace, self._campaign, battle)

    def replay_of(self, fought: PastBattle) -> Battle | None:
        return battles.replay_of(self._workspace, self._campaign, fought)

    # A battle on the real table

    def reveal(self, mind_slaves: bool, letter: str) -> None:
        """Show both players the models of the blip whose counter has this letter."""
        counter = hidden_pieces.blip_to_reveal(self._state, mind_slaves, letter)
        self.mark_event(tabletop.TableEvent("reveal", counter))

    def place_on_tiles(self, placed: Mapping[str, int]) -> None:
        self.add("Place the blips", hidden_pieces.place(self._state, placed))

    def mark_event(self, event: tabletop.TableEvent) -> PendingStep:
        if event.kind == "hold-back" and self.stored_battle():
            raise Refusal("the battle has begun on screen: hold models back there, or bin it first")
        rule = partial(tabletop.event_step, self._state, event)
        dice = partial(tabletop.table_dice, self._state, event)
        return self._begin(guidance.event_label(self._state, event), rule, dice)

    def set_ending(self, ending: Ending | None, destroyed: bool) -> None:
        label = "Say how it ended" if ending else "Mark the objective"
        self.add(label, tabletop.set_ending(self._state, ending, destroyed))

    def result_preview(self) -> str:
        """What `record_result` would cost and earn the Marines, or why it would be refused."""
        return guidance.result_preview(self._state, self.view)

    def record_result(self) -> None:
        step = conclude(self._state, marked_result(self._state))
        self.add(f"Result: {step.fought[0].title}", step)

    # The umpire

    def award(self, vp: int, reason: str) -> None:
        self.add("Adjust the Victory Points", umpire.award(self._state, vp, reason))

    def add_note(self, text: str, secret: bool) -> None:
        self.add("Add a note", umpire.note(self._state, text, secret))

    def place(self, counter: str, box: str) -> None:
        self.add("Umpire: place a counter", umpire.place(self._state, counter, box))

    def amend(self, model: str, condition: Condition, returns: bool) -> None:
        self.add("Umpire: adjust a model", umpire.amend(self._state, model, condition, returns))

    def concede(self) -> None:
        self.add(f"The {SIDE_NAMES[self.viewer]} concede", umpire.concede(self._state, self.viewer))
