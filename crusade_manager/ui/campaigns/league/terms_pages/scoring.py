"""The terms that every league has: the limit, scoring, recruiting, house rules and scenarios."""

from functools import partial

from crusade_manager.app.campaigns.league.controller import LeagueController
from crusade_manager.league.facts import FATES, SEASON, TERMS_FIELDS
from crusade_manager.ui.campaigns.league.casualty import tick_box
from crusade_manager.ui.campaigns.league.dialogs import edit_scenario, named_form
from crusade_manager.ui.campaigns.league.terms_pages.page import TermsForm, TermsPage
from crusade_manager.ui.shell import Shell
from crusade_manager.ui.widgets.controls import NotesBox, Picker, button
from crusade_manager.ui.widgets.layouts import Part, card, column, row, scrolling
from crusade_manager.ui.widgets.rows import Row, RowList
from crusade_manager.ui.widgets.text import label

_TIMING = "League points apply to the whole season. The rest applies to games from now on."


class ScoringPage(TermsPage):
    """Edits the limit, the scoring, the house rules and the scenarios."""

    def __init__(self, shell: Shell, controller: LeagueController) -> None:
        super().__init__(shell, controller)
        self._change = shell.guarded(controller.change_terms)
        self.form = TermsForm(self, (f for f in TERMS_FIELDS if f.about.group != SEASON))
        numbers = scrolling(column(self.form, None))
        context, rules = controller.context, list[Part]()
        self.switches = {}
        for rule in context.options.house_rules(context.edition.catalogue):
            switch = shell.guarded(partial(controller.switch_house_rule, rule.id))
            self.switches[rule.id] = tick_box(rule.name, rule.name, switch)
            rules += (self.switches[rule.id], label(rule.reminder, "quiet", wrap=True))
        faces = range(1, len(context.league.terms.survival) + 1)
        self.survival = [Picker(f"On a {face}", FATES.items()) for face in faces]
        for picker in self.survival:
            picker.picked.connect(self._change_table)
        if self.survival:
            table = named_form(*self.survival)
            rules += (label("SURVIVAL ROLL, D6 (OUR ESTIMATE)", "caption"), table)
        self.notes = NotesBox("Other house rules", "Anything else. It goes on each game's sheet.")
        self.notes.edited.connect(lambda notes: self._change("Edit the house rules", notes=notes))
        self.scenarios = RowList("Scenarios")
        self.scenarios.triggered.connect(self._edit_scenario)
        add = button("Add your own…", lambda: edit_scenario(self, controller, None), "plus")
        buttons = row(add, button("Edit…", self._edit_scenario), None)
        cards = row(
            (card(label("House rules", "heading"), *rules, (self.notes, 1)), 1),
            (card(label("Scenarios", "heading"), (self.scenarios, 1), buttons), 1),
        )
        beside = column((cards, 1), label(_TIMING, "quiet", wrap=True))
        scoring = card(label("Limit and scoring", "heading"), (numbers, 1))
        self.setLayout(row((scoring, 1), (beside, 2)))

    def refresh(self) -> None:
        terms = self.controller.league.terms
        self.form.refresh()
        for rule, box in self.switches.items():
            box.setChecked(rule in terms.options)
        for picker, fate in zip(self.survival, terms.survival, strict=False):
            picker.show_value(fate)
        self.notes.show_text(terms.notes)
        self.scenarios.show_rows(
            Row(s.id, s.name, s.victory or s.setup, s.sides, ("Estimate",) if s.estimate else ())
            for s in self.controller.context.scenarios.values()
        )
        self.scenarios.select_first_if_none()

    def _change_table(self) -> None:
        table = tuple(picker.value() for picker in self.survival)
        self._change("Change the survival table", survival=table)

    def _edit_scenario(self) -> None:
        scenario = self.controller.context.scenario(str(self.scenarios.current_key()))
        edit_scenario(self, self.controller, scenario)
