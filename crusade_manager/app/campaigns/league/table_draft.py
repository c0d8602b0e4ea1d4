"""A table while it is being edited, when it may have gaps that a league could not store."""

from fractions import Fraction
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from crusade_manager.app.campaigns.league.terms import LONGEST_NAME, TermsController
from crusade_manager.app.undo_history import UndoHistory
from crusade_manager.core.errors import Refusal
from crusade_manager.core.names import keys_of
from crusade_manager.core.words import capital
from crusade_manager.exchange.tables.effect_phrases import Vocabulary
from crusade_manager.exchange.tables.roll_tables import table_from_text, table_to_text
from crusade_manager.league import term_sets
from crusade_manager.league.growth_terms import GrowthTerms, OwnCounter
from crusade_manager.league.tables import EXPERIENCE, SCARS, TREASURY, RollTable, Row, results_of
from crusade_manager.league.term_checks import check_growth


class _State(Struct, frozen=True):
    table: RollTable
    counters: tuple[OwnCounter, ...] = ()
    """The counters that are to be added with the table."""
    pasted: str = ""
    remarks: tuple[str, ...] = ()
    unknown_counters: tuple[str, ...] = ()
    """The names in `pasted` that could become counters, until a row is edited."""


class TableDraft:
    """The edits to one table, with their own undo. `keep` stores them all as one step."""

    def __init__(self, terms: TermsController, table: RollTable | None = None) -> None:
        """Edit a table or, given none, start one of the organiser's own."""
        self._terms, self._context = terms, terms.league.context
        self.is_new = table is None
        if table is None:
            rows = tuple(Row(name="", low=roll, high=roll) for roll in results_of("D6"))
            new_id = term_sets.unused_id(set(self._context.tables))
            table = RollTable(id=new_id, name="", dice="D6", rows=rows)
        self.state = self._opened = _State(table)
        self._history = UndoHistory[_State]()
        self._growth_when_opened = terms.growth

    @property
    def table(self) -> RollTable:
        return self.state.table

    @property
    def is_changed(self) -> bool:
        return self.table != self._opened.table

    @property
    def is_current(self) -> bool:
        """Whether the league's tables and counters are still those that it started from."""
        then, now = self._growth_when_opened, self._terms.growth
        return (then.tables, then.counters) == (now.tables, now.counters)

    @property
    def growth(self) -> GrowthTerms:
        """The league's terms as they would be with this table."""
        return self._terms.with_table(self.table, self.state.counters)

    @property
    def words(self) -> Vocabulary:
        return Vocabulary(self._context.options, self._context.edition.catalogue, self.growth)

    @property
    def problem(self) -> str:
        """Why the table cannot be kept as it is, as a sentence, or ""."""
        try:
            named = replace(self.table, name=self.table.name.strip() or "Untitled")
            check_growth(self._terms.with_table(named, self.state.counters), self._context.options)
        except Refusal as refusal:
            return capital(": ".join((*refusal.places[1:], refusal.cause))).rstrip(".") + "."
        return "" if self.table.name.strip() else "The table needs a name."

    def lines(self) -> list[tuple[Row, Fraction, str]]:
        """Each row with its chance, and its effects in words."""
        words, table = self.words, self.table
        effects = (capital(", ".join(words.phrases(row))).replace(" -", " −") for row in table.rows)
        return [*zip(table.rows, map(table.chance, table.rows), effects, strict=True)]

    # What a row can do

    @property
    def stats(self) -> dict[str, str]:
        """The label of each stat that a row can change, by its key."""
        return self._context.options.stats

    @property
    def abilities(self) -> dict[str, str]:
        """The name of each ability that a row can give, by id, with any whose pack has gone."""
        given = (ability for row in self.table.rows for ability in row.abilities)
        known = self._context.abilities
        return known | {each: f"{each} (its pack has gone)" for each in given if each not in known}

    @property
    def counters(self) -> dict[str, str]:
        """The name of each counter that a row can add to, by id, with any that one does add to."""
        growth = self.growth
        used = {counter for row in self.table.rows for counter in row.counters}
        off = {EXPERIENCE: not growth.experience, TREASURY: not growth.treasury}
        return {
            key: name
            for key, name in growth.counter_names.items()
            if key in used
            or (not off.get(key) and (growth.is_for_side(key) or not self.table.for_side))
        }

    @property
    def has_foe(self) -> bool:
        """Whether a row can bring capture or a grudge."""
        return self.table.id == SCARS

    # Edits

    def change(self, **changes: Any) -> None:
        """Set the table's name, or whom it is rolled for."""
        self._step(replace(self.table, **changes), " ".join(changes))

    def set_dice(self, dice: str) -> None:
        """Change the dice. Rows that are still blank are dealt afresh, one for each roll."""
        rows = self.table.rows
        if all(row == Row(name="", low=row.low, high=row.high) for row in rows):
            rows = tuple(Row(name="", low=roll, high=roll) for roll in results_of(dice))
        self._step(replace(self.table, dice=dice, rows=rows))

    def change_row(self, index: int, **changes: Any) -> None:
        """Set fields of a row. Its other end follows if its first roll passes its last."""
        rows = [*self.table.rows]
        row = replace(rows[index], **changes)
        if row.low > row.high:
            row = replace(row, high=row.low) if "low" in changes else replace(row, low=row.high)
        rows[index] = row
        self._step(replace(self.table, rows=tuple(rows)), f"{index} {' '.join(changes)}")

    def set_amount(self, index: int, kind: str, key: str, amount: int) -> None:
        """Set what a row adds to one of its "stats" or "counters"."""
        amounts = getattr(self.table.rows[index], kind) | {key: amount}
        self.change_row(index, **{kind: {each: n for each, n in amounts.items() if n}})

    def add_row(self, near: int) -> int:
        """Add a row, and return its index.

        It takes the first roll that has no row or else, if it can, the last roll of the row `near`.
        """
        rows, possible = [*self.table.rows], results_of(self.table.dice)
        free = [n for n in possible if not any(row.low <= n <= row.high for row in rows)]
        if free:
            roll = free[0]
        else:
            own = [n for n in possible if rows[near].low <= n <= rows[near].high] or possible[-1:]
            roll = own[-1]
            if len(own) > 1:
                rows[near] = replace(rows[near], high=own[-2])
        index = sum(row.low <= roll for row in rows)
        rows.insert(index, Row(name="", low=roll, high=roll))
        self._step(replace(self.table, rows=tuple(rows)))
        return index

    def remove_row(self, index: int) -> None:
        rows = self.table.rows
        self._step(replace(self.table, rows=(*rows[:index], *rows[index + 1 :])))

    def paste(self, text: str) -> None:
        """Take a pasted table's dice and rows. `state.remarks` then says what was assumed."""
        self._read(text, self.state)

    def add_unknown_counters(self) -> None:
        """Make a counter of each unknown name that the pasted table adds to, and read it again."""
        counters = [*self.state.counters]
        for name in self.state.unknown_counters:
            taken = term_sets.counter_ids(self._context.league) | {c.id for c in counters}
            new_id = term_sets.unused_id(taken)
            counters.append(OwnCounter(id=new_id, name=name, for_side=self.table.for_side))
        self._read(self.state.pasted, replace(self.state, counters=tuple(counters)))

    def copy(self) -> str:
        """The table as text for a spreadsheet."""
        return table_to_text(self.table, self.words)

    def undo(self) -> None:
        self.state = self._history.undo(self.state) or self.state

    def redo(self) -> None:
        self.state = self._history.redo(self.state) or self.state

    def keep(self) -> None:
        """Store the table, with its rows in order. Refuses it while it has a `problem`."""
        if self.problem:
            raise Refusal(self.problem)
        rows = (
            replace(row, name=row.name.strip(), text=row.text.strip()) for row in self.table.rows
        )
        ordered = tuple(sorted(rows, key=lambda row: row.low))
        table = replace(self.table, name=self.table.name.strip(), rows=ordered)
        self._terms.save_table(table, self.state.counters)

    def _read(self, text: str, state: _State) -> None:
        context = self._context
        growth = self._terms.with_table(state.table, state.counters)
        words = Vocabulary(context.options, context.edition.catalogue, growth)
        pasted = table_from_text(text, state.table, words)
        short = (name for name in pasted.unknown_counters if len(name) <= LONGEST_NAME)
        unknown = {keys_of(name)[0]: capital(name) for name in short}
        self._history.record("Paste", self.state)
        self.state = _State(
            pasted.table, state.counters, text, (*pasted.remarks,), (*unknown.values(),)
        )

    def _step(self, table: RollTable, merge: str = "") -> None:
        if table != self.table:
            self._history.record("Edit", self.state, merge)
            unknown = self.state.unknown_counters if table.rows == self.table.rows else ()
            self.state = replace(self.state, table=table, unknown_counters=unknown)
