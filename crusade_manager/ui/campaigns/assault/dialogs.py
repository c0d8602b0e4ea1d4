"""An assault's dialogs: real dice and cards, who plays each side, and the umpire's changes."""

from collections.abc import Callable
from functools import partial
from typing import cast

from PySide6.QtWidgets import QCheckBox, QWidget

from crusade_manager.app.campaigns.assault.controller import AssaultController
from crusade_manager.app.campaigns.assault.pending_step import PendingStep
from crusade_manager.app.campaigns.assault.players import Seating
from crusade_manager.core.words import capital
from crusade_manager.games.asc.assault import umpire
from crusade_manager.games.asc.assault.artifacts import ARTIFACTS
from crusade_manager.games.asc.assault.boxes import LineName, box_name
from crusade_manager.games.asc.assault.engagement import Artifact, Condition, Mark
from crusade_manager.games.asc.assault.marks import MARKS
from crusade_manager.games.asc.assault.state import Member
from crusade_manager.games.asc.assault.view import View
from crusade_manager.games.asc.entries import SIDE_NAMES, TYRANIDS
from crusade_manager.ui.campaigns.assault.painting import CARD_ICONS
from crusade_manager.ui.campaigns.assault.tab import auto_scrolling
from crusade_manager.ui.widgets.controls import NotesBox, NumberBox, Picker, TextBox
from crusade_manager.ui.widgets.dialogs import FormDialog
from crusade_manager.ui.widgets.dice import QuestionBox, step_views
from crusade_manager.ui.widgets.field_editors import TickList
from crusade_manager.ui.widgets.layouts import Part, card, column, form, refill, row
from crusade_manager.ui.widgets.rows import Row, RowList
from crusade_manager.ui.widgets.text import label

_ABOUT_BOTS = (
    "The bot sees only what its side may see. With bots on both sides, they fight the"
    " battles too. You can change all this at any time, but a battle that has begun on"
    " screen keeps its own players and dice."
)


def ask_questions(parent: QWidget, pending: PendingStep, one_choice: bool = False) -> None:
    """Put a step's questions to the players, if it has any. With `one_choice` it has no dice."""
    if pending.question:
        QuestionsDialog(parent, pending, one_choice).open()


class QuestionsDialog(FormDialog):
    """Asks for real dice and for choices. Nothing is stored until the last one is given."""

    def __init__(self, parent: QWidget, pending: PendingStep, one_choice: bool) -> None:
        box, working = QuestionBox(), column()
        body: tuple[Part, ...] = ((box, 1),) if one_choice else (box, (auto_scrolling(working), 1))
        super().__init__(parent, pending.name, "Let the app finish", pending.let_app_finish, *body)
        self._pending, self.box, self._working = pending, box, working
        self.box.answered.connect(lambda answer: self._do(partial(pending.answer, answer)))
        self.box.roll_wanted.connect(lambda: self._do(pending.answer))
        self.box.undo_wanted.connect(lambda: self._do(pending.take_back))
        self.confirm.setVisible(not one_choice)
        self.resize(620, 300 if one_choice else 540)
        self._show_question()
        self.box.setFocus()

    def _do(self, change: Callable[[], None]) -> None:
        with self.guard():
            change()
            self._show_question()

    def _show_question(self) -> None:
        if self._pending.question is None:
            self.close()
            return
        self.box.show_question(self._pending.question)
        refill(self._working, step_views(self._pending.working))


def ask_card(parent: QWidget, view: View, line: LineName, then: Callable[[str], None]) -> None:
    """Ask which real card was turned, and give `then` its id, or "" to let the app turn one."""
    cards = [view.assault.setup.cards[key] for key in view.possible_cards[line]]
    rows = RowList("Cards", one_click=True)
    rows.show_rows(Row(c.id, c.name, icon=CARD_ICONS[c.sort]) for c in cards)
    rows.setFixedHeight(min(rows.content_height(), 400) + 2)
    title = f"Which card did the {line} line turn?"
    dialog = FormDialog(parent, title, "Turn one for me", partial(then, ""), card(rows, margin=6))

    def turned(key: str) -> None:
        with dialog.guard():
            then(key)
            dialog.close()

    rows.triggered.connect(turned)
    rows.setFocus()
    dialog.open()


def ask_blip(parent: QWidget, controller: AssaultController) -> None:
    """Ask for the letter of a blip that has been turned over. A list would give the others away."""
    letter, slaves = TextBox("Letter", "Such as N"), QCheckBox("It is a mind slave blip")
    letter.setMaxLength(3)
    advice = "Turn the blip over, and type its letter. Both players will see its models."
    body = label(advice, "quiet", wrap=True), form(("Letter", letter)), slaves

    def reveal() -> None:
        controller.reveal(slaves.isChecked(), letter.text())

    FormDialog(parent, "Reveal a blip", "Reveal", reveal, *body).open()
    letter.start_typing()


def ask_players(parent: QWidget, controller: AssaultController) -> None:
    """Ask who plays each side, and whether the dice and cards are real."""
    seating, choices = controller.seating, ((False, "A person"), (True, "The bot"))
    seats = {side: Picker(name, choices) for side, name in SIDE_NAMES.items()}
    for side, picker in seats.items():
        picker.show_value(side in seating.bots)
    dice = _tick("We roll real dice, and enter them", seating.real_dice)
    cards = _tick("We turn real cards, and enter them", seating.real_cards)
    auto = _tick("Auto-resolve every battle", seating.auto_resolve)

    def keep() -> None:
        chosen = Seating(
            bots=tuple(side for side, picker in seats.items() if picker.value()),
            real_dice=dice.isChecked(),
            real_cards=cards.isChecked(),
            auto_resolve=auto.isChecked(),
        )
        controller.set_seating(chosen)

    sides = form(*((SIDE_NAMES[side], picker) for side, picker in seats.items()))
    advice = label(_ABOUT_BOTS, "quiet", wrap=True)
    FormDialog(parent, "Players", "Done", keep, sides, advice, dice, cards, auto).open()


def ask_award(parent: QWidget, controller: AssaultController) -> None:
    """Ask how many Victory Points to give or take, and why."""
    vp, reason = NumberBox("Victory Points", -umpire.MAX_VP, umpire.MAX_VP), TextBox("Reason")
    body = form(("Give, or take with −", vp), ("Reason", reason))

    def adjust() -> None:
        controller.award(vp.value(), reason.text())

    FormDialog(parent, "Adjust the Victory Points", "Adjust", adjust, body).open()


def ask_note(parent: QWidget, controller: AssaultController) -> None:
    """Ask for a line to add to the log."""
    text, secret = NotesBox("Note"), QCheckBox("For the Tyranid player alone")
    body = (text, secret) if controller.viewer == TYRANIDS else (text,)

    def add() -> None:
        controller.add_note(text.toPlainText(), secret.isChecked())

    FormDialog(parent, "Add a note to the log", "Add", add, *body).open()


def ask_place(parent: QWidget, controller: AssaultController, counter: str) -> None:
    """Ask which box of its board to put a counter in."""
    state = controller.view.assault
    box = Picker("Box", ((b, capital(box_name(b))) for b in umpire.places_for(state, counter)))
    box.show_value(state.boxes[counter])
    advice = "It may go to any box with room, whatever the step. An imprisoned squad is freed."
    body = label(advice, "quiet", wrap=True), form(("Box", box))

    def put() -> None:
        controller.place(counter, str(box.value()))

    FormDialog(parent, f"Place {state.name_of(counter)}", "Place", put, *body).open()


def ask_condition(parent: QWidget, controller: AssaultController, member: Member) -> None:
    """Ask for a model's points, lasting effects and artifacts, and whether it is lost."""
    was, profile = member.condition, controller.view.assault.card_profile(member)
    lost, returns = _tick("Lost", was.lost), QCheckBox("Rejoins his squad")
    fate = NumberBox("Fate points spent", 0, profile.fate)
    psi = NumberBox("Psi points spent", 0, profile.psi)
    marks = TickList("Lasting effects", [(key, name) for key, (name, _) in MARKS.items()])
    artifacts = TickList("Artifacts", [(key, name) for key, (name, _) in ARTIFACTS.items()])
    fate.show_value(was.fate_spent)
    psi.show_value(was.psi_spent)
    marks.show_value(was.marks)
    artifacts.show_value(was.artifacts)

    def adjust() -> None:
        condition = Condition(
            lost=lost.isChecked(),
            fate_spent=fate.value(),
            psi_spent=psi.value(),
            marks=cast(tuple[Mark, ...], marks.value),
            artifacts=cast(tuple[Artifact, ...], artifacts.value),
        )
        controller.amend(member.id, condition, returns.isChecked())

    spent = form(*((box.accessibleName(), box) for box in (fate, psi) if box.maximum()))
    lists = (column(label(t.list.accessibleName(), "strong"), t, None) for t in (marks, artifacts))
    body = row(lost, returns, None), spent, row(*lists)
    dialog = FormDialog(parent, f"Adjust {member.name}", "Adjust", adjust, *body)
    returns.setVisible(bool(member.away))
    dialog.setMinimumWidth(600)
    dialog.open()


def _tick(text: str, ticked: bool) -> QCheckBox:
    box = QCheckBox(text)
    box.setChecked(ticked)
    return box
