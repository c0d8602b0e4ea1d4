"""A journal of facts, and the state that is folded from it. It knows no kind of campaign.

A journal only grows. Each line is a `Revision`: it adds an entry, corrects or voids an earlier
one, or undoes or redoes a step. So no command needs an inverse, and history survives a restart.

A fact is a tagged frozen struct that holds names, prices and outcomes as they were. Stored facts
are permanent: add a field only with a default, and give a fact that changes its meaning a new tag,
which the fold converts. Raise `Fold.format` with either, so that older releases refuse the journal
instead of misreading it.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, cached_property
from typing import Any, Generic, Literal, TypeVar

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import replace

from crusade_manager.core.errors import DAMAGED, Refusal, at

F = TypeVar("F")
S = TypeVar("S")
_NO_FACT = Raw(b"null")
_decoder = cache(msgspec.json.Decoder)


class Fold(Struct, Generic[F, S], frozen=True, kw_only=True):
    """How one kind of campaign turns facts into a state."""

    facts: Any
    """The union of its fact structs."""
    start: Callable[[], S]
    apply: Callable[[S, F], S]
    """May change the state in place. Refuses a fact that is impossible in that state, and consults
    no rule, die or catalogue."""
    title: "Callable[[Sequence[JournalEntry[F]], JournalEntry[F]], str] | None" = None
    """What to call one of some entries in a refusal, if its label will not do."""
    copy: Callable[[S], S] | None = None
    """Gives a state that `apply` can change while this one stays as it is. With it, a new fact
    costs the same however long the journal is. Without it, every fact is folded again."""
    format: int = 1


class Revision(Struct, frozen=True, kw_only=True, omit_defaults=True, gc=False):
    """One line of a journal."""

    format: int
    do: Literal["add", "correct", "void", "undo", "redo"]
    label: str = ""
    entry: int = 0
    """The number of the entry that it corrects or voids."""
    fact: Raw = _NO_FACT
    joined: bool = False
    """It is undone together with the line before it."""


class JournalEntry(Struct, Generic[F], frozen=True):
    """A fact as it stands after any corrections."""

    number: int
    """The line that added it. Permanent, but undone lines count too: keep it out of the state."""
    label: str
    fact: F
    corrected: bool = False
    voided: bool = False


class Journal(Generic[F, S]):
    """A campaign's facts, with their corrections and their undo history.

    It is immutable: each command returns a longer journal, whose new `lines` the caller stores. The
    first fact founds the campaign. It can be corrected, but neither voided nor undone.

    In a player's copy the first `fixed` lines are the organiser's. What they did can be neither
    revised, undone nor redone.
    """

    def __init__(self, fold: Fold[F, S], lines: Iterable[str] = (), fixed: int = 0) -> None:
        self.fold, self.fixed = fold, fixed
        self.lines: list[str] = []
        self._revisions: list[tuple[Revision, Any]] = []
        self._done: list[tuple[int, ...]] = []
        self._undone: list[tuple[int, ...]] = []
        for line in lines:
            self._take(line)

    @cached_property
    def history(self) -> list[JournalEntry[F]]:
        """Every entry that has not been undone, in order, with the voided ones."""
        entries: dict[int, JournalEntry[F]] = {}
        for step in self._done:
            for number in step:
                revision, fact = self._revisions[number]
                if revision.do == "add":
                    entries[number] = JournalEntry(number, revision.label, fact)
                elif (old := entries.get(revision.entry)) is None:
                    raise Refusal("it revises an entry that does not exist", f"line {number + 1}")
                elif revision.do == "void":
                    entries[old.number] = replace(old, voided=True)
                else:
                    corrected = old.corrected or not revision.joined
                    label = revision.label if old.number == step[0] else old.label
                    entries[old.number] = JournalEntry(old.number, label, fact, corrected)
        return list(entries.values())

    @cached_property
    def entries(self) -> list[JournalEntry[F]]:
        """The entries that count."""
        return [entry for entry in self.history if not entry.voided]

    @cached_property
    def state(self) -> S:
        """The state that the facts fold to. All who ask share it, so do not change it."""
        return self._folded(self.entries)

    def state_before(self, number: int) -> S:
        """The state in which an entry was made. It is the caller's own, to change."""
        if self.fold.copy and number >= len(self.lines):
            return self.fold.copy(self.state)
        return self._folded([entry for entry in self.entries if entry.number < number])

    def entry(self, number: int) -> JournalEntry[F]:
        for entry in self.history:
            if entry.number == number:
                return entry
        raise Refusal("that entry is no longer in the campaign")

    def revised_after(self, number: int, line: int) -> bool:
        """Whether a step that began after a line, and stands, corrects or voids an entry."""
        firsts = (self._revisions[step[0]][0] for step in self._done if step[0] > line)
        return any(first.do != "add" and first.entry == number for first in firsts)

    def added_with(self, number: int) -> list[JournalEntry[F]]:
        """The entries that count, and were added after this one within its step."""
        step = next((step for step in self._done if number in step), ())
        return [entry for entry in self.entries if entry.number > number and entry.number in step]

    @property
    def last_step(self) -> list[JournalEntry[F]]:
        """The entries that count, and were added by the latest step that has not been undone."""
        numbers = set(self._done[-1] if self._done else ())
        return [entry for entry in self.entries if entry.number in numbers]

    @cached_property
    def taken_back(self) -> list[list[JournalEntry[F]]]:
        """The entries of each step that has been undone and not redone, oldest first."""
        done = {number for step in self._done for number in step}
        steps: list[list[JournalEntry[F]]] = []
        for number, (revision, fact) in enumerate(self._revisions):
            if revision.do == "add" and number not in done:
                if not (revision.joined and steps):
                    steps.append([])
                steps[-1].append(JournalEntry(number, revision.label, fact))
        return steps

    @property
    def steps(self) -> int:
        """How many steps have been taken and not undone."""
        return len(self._done)

    @property
    def undo_label(self) -> str:
        is_free = len(self._done) > 1 and self._done[-1][0] >= self.fixed
        return self._label(self._done[-1]) if is_free else ""

    @property
    def redo_label(self) -> str:
        is_free = self._undone and self._undone[-1][0] >= self.fixed
        return self._label(self._undone[-1]) if is_free else ""

    def add(self, label: str, *facts: F) -> "Journal[F, S]":
        """The journal with these facts added as one step. Refuses one that is impossible."""
        lines = [self._line("add", label, fact=fact, joined=n > 0) for n, fact in enumerate(facts)]
        return self._longer(lines, len(self.lines))

    def also(self, steps: Iterable[tuple[str, F]]) -> "Journal[F, S]":
        """Add facts, each with its own label, to the step that was just taken."""
        lines = [self._line("add", label, fact=fact, joined=True) for label, fact in steps]
        return self._longer(lines, len(self.lines)) if lines else self

    def amend(self, label: str, fact: F) -> "Journal[F, S]":
        """Replace the latest entry within its own step, as while a name is being typed."""
        number = self.entries[-1].number
        if self._undone or self._done[-1][0] != number:
            return self.correct(label, number, fact)
        return self._longer([self._line("correct", label, number, fact, True)], number)

    def correct(self, label: str, number: int, fact: F) -> "Journal[F, S]":
        """Replace an entry, or bring back a voided one. Refused if a later one cannot follow."""
        self._revisable(number)
        return self._longer([self._line("correct", label, number, fact)], number)

    def void(self, label: str, number: int, joined: bool = False) -> "Journal[F, S]":
        """Make an entry count for nothing. Refused if a later one depends on it.

        With `joined`, that is part of the step that was just taken.
        """
        if self._revisable(number) is self.history[0]:
            raise Refusal("the entry that founds a campaign cannot be voided")
        return self._longer([self._line("void", label, number, joined=joined)], number)

    def complete(self, label: str, facts: Mapping[int, F]) -> "Journal[F, S]":
        """Put fuller facts in place of entries, by number, within the step that was just taken.

        They say nothing new, so the entries are not marked as corrected.
        """
        lines = [self._line("correct", label, n, fact, True) for n, fact in facts.items()]
        return self._longer(lines, min(facts)) if facts else self

    def undo(self) -> "Journal[F, S]":
        if not self.undo_label:
            raise Refusal("there is nothing to undo")
        return self._longer([self._line("undo")], len(self.lines))

    def redo(self) -> "Journal[F, S]":
        if not self.redo_label:
            raise Refusal("there is nothing to redo")
        return self._longer([self._line("redo")], len(self.lines))

    def _revisable(self, number: int) -> JournalEntry[F]:
        if number < self.fixed:
            raise Refusal("this is a player's copy, and only the organiser can change that entry")
        return self.entry(number)

    def _label(self, step: tuple[int, ...]) -> str:
        revisions = (self._revisions[number][0] for number in reversed(step))
        return next(r for r in revisions if r.do != "add" or not r.joined).label or "the last step"

    def _line(
        self, do: Any, label: str = "", entry: int = 0, fact: F | None = None, joined: bool = False
    ) -> str:
        try:
            raw = _NO_FACT if fact is None else Raw(msgspec.json.encode(fact))
            revision = Revision(
                format=self.fold.format, do=do, label=label, entry=entry, fact=raw, joined=joined
            )
            return msgspec.json.encode(revision).decode()
        except UnicodeError:
            raise Refusal("some of the text is not valid Unicode") from None

    def _longer(self, lines: Sequence[str], changed: int) -> "Journal[F, S]":
        longer = Journal(self.fold, fixed=self.fixed)
        longer.lines, longer._revisions = [*self.lines], [*self._revisions]
        longer._done, longer._undone = [*self._done], [*self._undone]
        for line in lines:
            longer._take(line)
        added = [*enumerate(longer._revisions[len(self.lines) :], len(self.lines))]
        if self.fold.copy and all(revision.do == "add" for _, (revision, _) in added):
            new = [JournalEntry(number, revision.label, fact) for number, (revision, fact) in added]
            longer.history = [*self.history, *new]
            longer.state = self._folded(new, changed, True, self.fold.copy(self.state))
        else:
            longer.state = self._folded(longer.entries, changed, changed >= len(self.lines))
        return longer

    def _take(self, line: str) -> None:
        number = len(self.lines)
        try:
            revision, fact = self._read(line)
        except Refusal:
            with at(f"line {number + 1}"):
                raise
        self.lines.append(line)
        self._revisions.append((revision, fact))
        if revision.do == "undo" and len(self._done) > 1:
            self._undone.append(self._done.pop())
        elif revision.do == "redo" and self._undone:
            self._done.append(self._undone.pop())
        elif revision.do in ("undo", "redo") or (revision.joined and not self._done):
            raise Refusal("it follows no step", f"line {number + 1}")
        else:
            self._done.append((*self._done.pop(), number) if revision.joined else (number,))
            self._undone.clear()

    def _read(self, line: str) -> tuple[Revision, Any]:
        try:
            revision: Revision = _decoder(Revision).decode(line)
            if revision.format > self.fold.format:
                raise Refusal("it was written by a newer version of Crusade Manager")
            has_fact = revision.do in ("add", "correct")
            return revision, _decoder(self.fold.facts).decode(revision.fact) if has_fact else None
        except (msgspec.DecodeError, RecursionError):
            raise Refusal(DAMAGED) from None

    def _folded(
        self,
        entries: Sequence[JournalEntry[F]],
        changed: int = -1,
        new: bool = False,
        start: S | None = None,
    ) -> S:
        state, apply = self.fold.start() if start is None else start, self.fold.apply
        for entry in entries:
            try:
                state = apply(state, entry.fact)
            except LookupError:
                raise Refusal("it names something that does not exist", entry.label) from None
            except Refusal as refusal:
                if entry.number == changed or (new and entry.number > changed):
                    raise
                if 0 <= changed < entry.number:
                    title = self.fold.title(self.entries, entry) if self.fold.title else entry.label
                    cause = f"that would make a later entry impossible, “{title}”: {refusal}"
                    raise Refusal(cause) from None
                raise Refusal(refusal.cause, entry.label, *refusal.places) from None
        return state
