"""The search for changes to a list, and what it found."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QPushButton, QWidget

from crusade_manager.app.battles import suggestions
from crusade_manager.app.battles.list_tester import ListTester
from crusade_manager.app.battles.suggestions import Effort, ListMatch, SearchResult, Suggestion
from crusade_manager.app.battles.workers import WorkerPool
from crusade_manager.core.lists import ArmyList
from crusade_manager.core.words import capital, counted, signed
from crusade_manager.ui.background import Background, ProgressStrip
from crusade_manager.ui.battles.forecast.advice_limits import AdviceLimits
from crusade_manager.ui.widgets.controls import Picker, button
from crusade_manager.ui.widgets.layouts import card, clear, column, row, scrolling
from crusade_manager.ui.widgets.messages import Notice
from crusade_manager.ui.widgets.text import label

_HOW = (
    "Bots try legal swaps that the odds against the opponents favour. The best of them then "
    "fight again on fresh dice and boards, beside the list as it is. Only those that still win "
    "more are offered."
)


class AdvicePane(QWidget):
    """Runs the search, and shows a card for each suggestion, whose button calls `apply`."""

    def __init__(
        self, tester: ListTester, apply: Callable[[Suggestion, ArmyList | None], None]
    ) -> None:
        super().__init__()
        self.advice: SearchResult | None = None
        self._tester, self._apply = tester, apply
        self._searches = 0
        self.limits = AdviceLimits(tester)
        self.limits.changed.connect(self._show_cards)
        self._match: ListMatch | None = None
        self.work = Background(self)
        efforts = ((suggestions.QUICK, "Quick"), (suggestions.THOROUGH, "Thorough"))
        self.effort = Picker(
            "How hard to search", [(e, f"{name}: {e.battles:,} battles") for e, name in efforts]
        )
        self.effort.setMinimumContentsLength(20)
        self._search = button("Search", self.search, "magnify", primary=True)
        self.notice = Notice()
        self.verdict = label(role="strong", wrap=True)
        self._cards = column()
        self.work.refused.connect(lambda cause: self.notice.show_text(capital(cause)))
        self.work.busy_changed.connect(self._search.setDisabled)
        self.work.busy_changed.connect(self.effort.setDisabled)
        progress = ProgressStrip(self.work, "Searching", timed=True)
        controls = row(self.effort, self._search, (progress, 100), None)
        found = scrolling(column(self.verdict, self._cards, None))
        parts = (label(_HOW, "quiet", wrap=True), controls, self.notice, (found, 1))
        self.limits.setFixedWidth(270)
        self.setLayout(row(self.limits, (column(*parts, gap=12), 1), gap=14))

    def show_match(self, match: ListMatch | None) -> None:
        """Take the match to search in, and forget what was found for any other."""
        self._match = match
        self._forget()
        self._search.setEnabled(match is not None)

    def show_applied(self) -> None:
        """Follow a change to the list. What was found stays on offer."""
        self.limits.show_figures()
        self._show_cards()
        self.effort.setFocus()

    def _forget(self) -> None:
        self.work.drop()
        self.advice = None
        self.notice.show_text("")
        self.verdict.setText("")
        clear(self._cards)

    def search(self) -> None:
        """Start looking for changes that improve the list, on the workers."""
        match, effort = self._match, self.effort.value()
        assert isinstance(effort, Effort)
        if match:
            self._forget()
            match = self._tester.begin_search(match, self.limits.opponents, self.limits.limits)
            # A second search tries other changes.
            match = replace(match, seed=match.seed + self._searches)
            self._searches += 1
            pool = WorkerPool(workers_only=True)
            self.work.start(partial(suggestions.suggest, match, effort, pool), self._show)

    def _show(self, advice: SearchResult) -> None:
        self.advice = advice
        found = len(advice.suggestions)
        tried = f"Of {counted(advice.tried, 'change')} tried in {advice.battles:,} battles"
        held = f"{found} held up." if found else "none gained more than luck would explain."
        if not found and self.effort.value() == suggestions.QUICK:
            held += " A thorough search can prove smaller gains."
        self.verdict.setText(
            f"Unchanged, the list wins {advice.score:.0%}, counting a draw as half. {tried}, {held}"
        )
        self._show_cards()

    def _show_cards(self) -> None:
        clear(self._cards)
        if (advice := self.advice) is None:
            return
        for number, suggestion in enumerate(advice.suggestions, 1):
            self._cards.addWidget(self._card(number, suggestion, advice.score))
        for suggestion in advice.unproven:
            words = f"Not proven ({_range(suggestion)}): {'. '.join(suggestion.steps)}."
            self._cards.addWidget(label(words, "quiet", wrap=True))

    def _card(self, number: int, suggestion: Suggestion, score: float) -> QWidget:
        gain = suggestion.gain
        figure = label(f"{score:.0%} → {score + gain.value:.0%}", "figure")
        spread = label(_range(suggestion), "quiet")
        steps = [label(step, "strong", wrap=True) for step in suggestion.steps]
        total = label(f"{suggestion.points} of {suggestion.army.limit} points, legal", "quiet")
        why = [label(reason, wrap=True) for reason in suggestion.reasons]
        each = [f"{name}: {old:.0%} → {new:.0%}" for name, old, new in suggestion.against]
        against = [label(f"Against {'. Against '.join(each)}.", "quiet", wrap=True)] if each else []
        head = row((column(*steps, total, gap=2), 1), column(figure, spread, None, gap=2), gap=20)
        buttons = row(None, *self._buttons(number, suggestion))
        return card(head, column(*why, *against, gap=2), buttons)

    def _buttons(self, number: int, suggestion: Suggestion) -> Iterator[QWidget]:
        tester, limits = self._tester, self.limits.limits

        def applying(text: str, combined: ArmyList | None = None) -> QPushButton:
            made = button(text, lambda: self._apply(suggestion, combined), "check")
            made.setAccessibleName(f"{text}: suggestion {number}")
            return made

        if suggestion in tester.applied:
            yield label("Undo takes it back once you close this.", "quiet")
            yield label("Applied", "strong")
        elif objection := tester.objection(suggestion, limits):
            yield label(f"{objection}.", "quiet")
        elif not tester.applied:
            yield applying("Apply")
        else:
            if combined := tester.combined(suggestion, limits):
                yield label("They were not tested together.", "quiet")
                yield applying("Apply as well", combined)
            yield applying("Apply instead")


def _range(suggestion: Suggestion) -> str:
    return f"{_wins(suggestion.gain.low)} to {_wins(suggestion.gain.high)} wins in 100"


def _wins(share: float) -> str:
    """A gain in 100 battles. Its side of zero decides what is offered, so it never rounds to 0."""
    if whole := round(100 * share):
        return signed(whole)
    if not share:
        return "0"
    return f"{'+' if share > 0 else '−'}{max(abs(100 * share), 0.1):.1f}"
