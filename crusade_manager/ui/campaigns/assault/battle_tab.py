"""A battle of the assault: who fights, how to fight it, and what happens on the real table."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import cast

from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox

from crusade_manager.core.words import counted
from crusade_manager.games.asc.assault import battles, guidance, hidden_pieces, tabletop, wording
from crusade_manager.games.asc.assault.boxes import box_name
from crusade_manager.games.asc.assault.engagement import Ending, Party
from crusade_manager.games.asc.assault.hazards import HAZARDS
from crusade_manager.games.asc.assault.state import Assault, CurrentBattle
from crusade_manager.games.asc.assault.tabletop import EventKind, TableEvent
from crusade_manager.games.asc.assault.view import View
from crusade_manager.games.asc.entries import TYRANIDS
from crusade_manager.games.asc.sections import SECTION_NAMES
from crusade_manager.ui.campaigns.assault.dialogs import ask_blip, ask_questions
from crusade_manager.ui.campaigns.assault.tab import LatestLog, Tab, member_row
from crusade_manager.ui.campaigns.assault.tile_map import PlacingDialog, TileMap
from crusade_manager.ui.widgets.controls import Chips, button, make_primary
from crusade_manager.ui.widgets.layouts import card, clear, column, frame, row
from crusade_manager.ui.widgets.messages import Notice
from crusade_manager.ui.widgets.rows import Row, RowList, heading
from crusade_manager.ui.widgets.text import label, show_or_hide, tooltip

_HIDDEN = (
    "No blip has been revealed. When one is turned over on the table, reveal it here, and its"
    " models appear for both players to cross off."
)
_HIDDEN_BY_BOT = (
    "The bot keeps its set-up secret. Choose Play on screen or Auto-resolve above."
    " Look at its side only to fight this battle on a real table."
)
_UNMARKED = " Cross off any Tyranids that were killed first."
_ICONS = {"hold-back": "account-off-outline"}
_ON_ROSTERS = ("cross", "reveal", "arrive", "leave", "catch", "settle")


class BattleTab(Tab):
    """Takes the place of the boards during a battle, and keeps track of one on a real table.

    In the Marines' view it is the page that both players share.
    """

    def build(self) -> None:
        self.title, self.brief = label(role="title"), column(gap=1)
        self.on_screen = self.command_button("Play on screen", self._play)
        track = partial(self._play, companion=True)
        self.companion = self.command_button("Companion", track, "clipboard-check-outline")
        self.companion.setToolTip(
            tooltip("Keep the real table on cards, with the number for any roll")
        )
        ways = (
            button("Battle sheet", self.print_out, "printer-outline"),
            self.companion,
            self.on_screen,
            button("Auto-resolve", self.controller.auto_player.auto_resolve, "fast-forward"),
        )
        self.marines = RowList("Space Marines in the battle", one_click=True)
        self.tyranids = RowList("Tyranids in the battle", one_click=True)
        self.events = RowList("Rolls and points", one_click=True)
        for rows in (self.marines, self.tyranids, self.events):
            rows.triggered.connect(self._mark)
        self.tiles, self.latest = TileMap(150), LatestLog()
        self.face_down = label(role="quiet")
        self.reveal = button("Reveal a blip…", partial(ask_blip, self, self.controller), "radar")
        self.place = button("Place the blips…", self._place, "map-marker-outline")
        self.look = button("", self.controller.hand_over, "eye-outline")
        self.ending = Chips("How it ended", [*wording.ENDING_NAMES.items()])
        self.ending.picked.connect(self._set_ending)
        self.destroyed_box = QCheckBox("The objective was destroyed")
        self.destroyed_box.clicked.connect(self._set_ending)
        self.tally = label(wrap=True)
        self.record = self.command_button("Record the result", self._record)
        self.hazard = Notice()
        self._captions = label(role="caption"), label(role="caption")
        marines = card(self._captions[0], (self.marines, 1))
        tools = row(self.reveal, self.place, self.look, gap=6)
        blips = (self.tiles, self.face_down, (self.tyranids, 1), tools)
        tyranids = card(self._captions[1], *blips, gap=6)
        rolls = (label("ON THE REAL TABLE", "caption"), self.events, (self.latest, 1))
        ending = (frame(role="rule"), label("HOW IT ENDED", "caption"), self.ending)
        table = card(*rolls, *ending, self.destroyed_box, self.tally, self.record, gap=6)
        head = card(row((self.title, 1), *ways), self.brief, gap=2)
        cards = row((marines, 6), (tyranids, 7), (table, 8))
        self.setLayout(column(head, self.hazard, (cards, 1)))
        # The Enter that began the battle, pressed once more, must cross nobody off.
        self.setFocusProxy(self.title)
        self.record.setAutoDefault(True)

    def proceed(self) -> None:
        """Focus the button without pressing it: one press too many must not settle a battle."""
        first_ending = next(iter(self.ending.buttons.values()))
        (self.record if self.record.isEnabled() else first_ending).setFocus()

    def show_view(self, view: View) -> None:
        state = view.table
        engagement, battle = battles.engagement_of(state), state.current_battle()
        result, secrets = battle.result, view.side == TYRANIDS
        self.title.setText(f"{engagement.title}, {battle.line} line")
        clear(self.brief)
        for name, text in () if battle.hazards else wording.briefing(state, engagement):
            term = label(name, "strong")
            term.setFixedWidth(130)
            self.brief.addWidget(frame(row(term, (label(text, "quiet", wrap=True), 1))))
        begun = self.controller.stored_battle()
        resume = "Take its result" if begun and begun.result else "Resume the battle"
        resume = "See the companion" if begun and self.controller.has_taken(begun) else resume
        self.on_screen.setText(resume if begun else "Play on screen")
        self.companion.setVisible(begun is None)
        self._show_hazard(battle, secrets)
        events = list(tabletop.possible_events(state))
        self.marines.show_rows(_party_rows(state, engagement.marines, events, secrets))
        against_bot = TYRANIDS in self.controller.seating.bots
        make_primary(self.on_screen, "monitor", against_bot)
        make_primary(self.record, "check", not against_bot)
        self.tyranids.show_rows(_party_rows(state, engagement.tyranids, events, secrets))
        self._show_tyranid_tools(view, against_bot)
        offers = ((e, guidance.event_offer(state, e)) for e in events if e.kind not in _ON_ROSTERS)
        self.events.show_rows(
            Row(e, title, icon=_ICONS.get(e.kind, "dice-d12-outline"), tip=tip)
            for e, (title, tip) in offers
        )
        self.events.setFixedHeight(min(self.events.content_height(), 150) + 2)
        self.events.setVisible(bool(self.events.rows))
        self.latest.show_notes([note for note in state.log if note.turn == state.clock.turn])
        if battle.ending:
            self.ending.show_value(battle.ending)
        else:
            self.ending.show_none()
        self.record.setEnabled(bool(battle.ending or battle.hazards))
        self.destroyed_box.setChecked(result.destroyed)
        self.destroyed_box.setVisible(engagement.objective is not None)
        marked = any(state.side_of(state.members[m].counter) == TYRANIDS for m in result.conditions)
        reminder = "" if marked or battle.ending in (None, "cleared") else _UNMARKED
        self.tally.setText(self.controller.result_preview() + reminder)

    def _show_tyranid_tools(self, view: View, against_bot: bool) -> None:
        state, secrets = view.table, view.side == TYRANIDS
        hidden = _HIDDEN_BY_BOT if against_bot else _HIDDEN
        self.tyranids.empty = "No Tyranid stands in their way." if secrets else hidden
        self.tiles.show_tiles(state, state.current_battle().placed)
        unseen = (
            f"Face down on the board: {counted(view.face_down, 'blip')}" if view.face_down else ""
        )
        show_or_hide(self.face_down, unseen)
        self.reveal.setVisible(not secrets and view.face_down != 0)
        self.place.setVisible(secrets and bool(hidden_pieces.pieces_to_place(state)))
        look = "Look at the bot's side" if against_bot else "Hand over to the Tyranids"
        self.look.setText("Back to the shared page" if secrets else look)

    def _show_hazard(self, battle: CurrentBattle, secrets: bool) -> None:
        click, told = "to cross off", ""
        if battle.hazards:
            name, reach = HAZARDS[battle.hazards[0]]
            click, told = f"those {reach}", f"{name}: click each model that is {reach}."
            told += "" if secrets else " A blip that is face down is in the Tyranids' view."
        self.hazard.show_text(told)
        self.record.setText("That is all of them" if told else "Record the result")
        listed = secrets or battle.revealed
        self._captions[0].setText(f"Marines: click {click}".upper())
        self._captions[1].setText((f"Tyranids: click {click}" if listed else "Tyranids").upper())

    def _play(self, companion: bool = False) -> None:
        if battle := self.controller.play_battle(companion):
            self.shell.go("battles", battle.id)

    def _place(self) -> None:
        PlacingDialog(self, self.controller).open()

    def _mark(self, event: TableEvent) -> None:
        possible = tabletop.possible_events(self.controller.view.table)
        if event.kind == "catch" and event not in possible:
            self.shell.toast.say("That model has been dealt with. Undo takes it back.")
            return
        with self.shell.guard():
            ask_questions(self, self.controller.mark_event(event), event.kind == "hold-back")

    def _set_ending(self) -> None:
        ending = cast(Ending | None, self.ending.value() or None)
        with self.shell.guard():
            self.controller.set_ending(ending, self.destroyed_box.isChecked())

    def _record(self) -> None:
        if self.controller.view.assault.current_battle().hazards:
            self._mark(TableEvent("settle"))
        else:
            self.controller.record_result()


def _party_rows(
    state: Assault, parties: tuple[Party, ...], events: Sequence[TableEvent], secrets: bool
) -> Iterator[Row]:
    """One side's models and reinforcements. Each row's key is the event that a click marks."""
    battle = state.current_battle()
    present = battles.fighting(parties, battle.result)
    click: EventKind = "catch" if battle.hazards else "cross"
    for party in present:
        section = battle.placed.get(party.counter)
        yield heading(state.name_of(party.counter), SECTION_NAMES[section] if section else "")
        if (reveal := TableEvent("reveal", party.counter)) in events and secrets:
            shared = party.counter in battle.revealed
            yield Row(reveal, "Revealed to the Marines", mark="box", count=shared)
        for model in party.models:
            member = tabletop.marked_member(state, model)
            shown = member_row(state, member, TableEvent(click, model.id))
            spared = model.id in battle.caught and not member.condition.lost
            yield replace(shown, badges=("Survived", *shown.badges)) if spared else shown
        for member in state.members_of(party.counter):
            if member.id in battle.result.held_back:
                shown = member_row(state, member, TableEvent("hold-back", party.counter))
                yield replace(shown, badges=("Held back",), muted=True)
        if (leave := TableEvent("leave", party.counter)) in events and secrets:
            box = battle.result.teleported_out.get(party.counter)
            title = f"Teleported out to {box_name(box)}" if box else "Teleports out"
            yield Row(leave, title, mark="box", count=bool(box), indent=True)
    waiting = [party for party in parties if party.arrival == "reinforcement"]
    if waiting:
        yield heading(f"{wording.arrival_text(waiting[0])}: tick those that do")
    for party in waiting:
        name = state.name_of(party.counter)
        came = party.counter in battle.result.arrived
        yield Row(TableEvent("arrive", party.counter), name, mark="box", count=came)
