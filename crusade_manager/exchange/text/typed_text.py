"""A list as text: as the app writes it for a forum, or as people type it."""

import re
from functools import partial

from msgspec.structs import replace

from crusade_manager.core import fields
from crusade_manager.core.editions import Edition, Editions
from crusade_manager.core.errors import Refusal, at
from crusade_manager.core.lists import MAX_UNITS, check_units
from crusade_manager.core.names import words_of
from crusade_manager.core.words import listed
from crusade_manager.exchange.files import check_length
from crusade_manager.exchange.naming import naming_catalogue, unquoted
from crusade_manager.exchange.readings import (
    ImportSource,
    ListReading,
    RefusalInAnyGame,
    Remark,
    UnitRow,
)
from crusade_manager.exchange.text import headings
from crusade_manager.exchange.text.dittos import read_ditto_line, read_more_figures
from crusade_manager.exchange.text.labelled_values import (
    LIST_LABELS,
    UNIT_LABELS,
    carried_by,
    name_from_title,
    read_list_value,
    read_title,
    with_unit_value,
)
from crusade_manager.exchange.text.numbering import without_numbering
from crusade_manager.exchange.text.split_gear import split_gear
from crusade_manager.exchange.text.subtitles import is_subtitle
from crusade_manager.exchange.text.typed_lines import TypedLine, has_words, lines_of, without_bullet
from crusade_manager.exchange.text.unit_lines import (
    has_type,
    is_equipped,
    is_gear_line,
    is_unit,
    read_unit_line,
    starts_unit,
    unit_texts,
    with_gear_line,
)

_TYPE_LABEL = re.compile(r"type: ", re.IGNORECASE)
_SECTION_BEFORE_UNIT = re.compile(rf"{headings.SECTION}(?: \d)?\s?[:–—-]\s+(?=\S)", re.IGNORECASE)


def text_source(text: str, editions: Editions, untitled: str) -> ImportSource:
    """Typed text as something to import. It is cut into lines at once, and read later."""
    check_length(text)
    return lines_source(lines_of(text), editions, untitled)


def lines_source(lines: list[TypedLine], editions: Editions, untitled: str) -> ImportSource:
    """Lines of typed text as something to import."""
    if not lines:
        raise Refusal("there is no list here: it is empty")
    return ImportSource(
        read=partial(_read, lines), untitled=untitled, game=_named_game(lines, editions)
    )


def _named_game(lines: list[TypedLine], editions: Editions) -> str:
    """The id of the game that a label or the first two lines name, or ""."""
    for line in lines:
        if LIST_LABELS.get(line.label) == "game":
            with at(line.place):
                return editions.named(unquoted(line.text)).game.id
    # The longest name first, in case one game's name holds another's.
    games = sorted(editions.games.values(), key=lambda game: -len(game.name))
    for line in lines[:2]:
        for game in games:
            if " ".join(words_of(game.name)) in " ".join(words_of(line.text[:300])):
                return game.id
    return ""


def _read(lines: list[TypedLine], edition: Edition) -> ListReading:
    custom = [(line.place, line.text) for line in lines if line.label == "custom"]
    return _ListReader(ListReading(carried=carried_by(custom, edition)), edition).read(lines)


class _ListReader:
    """One pass down the lines, for one game."""

    def __init__(self, reading: ListReading, edition: Edition) -> None:
        self.reading = reading
        self.edition = edition
        self.catalogue = naming_catalogue(edition, reading.carried)
        self.units: list[headings.UnitLine] = []
        self.under_struck_unit = False
        self.next_name = ""
        self.may_be_export = False
        """It starts as the app's own text does, where a quote is never a ditto mark."""

    def read(self, lines: list[TypedLine]) -> ListReading:
        reading, catalogue = self.reading, self.catalogue
        self.may_be_export = headings.game_follows(lines)
        lines = headings.with_titles_apart(lines, catalogue)
        lines, numbering = without_numbering(lines, catalogue)
        with at(lines[0].place):
            title = headings.title_position(lines, catalogue)
        for position, (line, below) in enumerate(zip(lines, [*lines[1:], None], strict=True)):
            with at(line.place):
                if line.label == "name" and below and _TYPE_LABEL.match(below.text):
                    self.next_name = unquoted(line.text)
                elif line.label:
                    self._read_labelled(line)
                elif position == title:
                    self._read_title(line, is_certain=headings.game_follows(lines))
                elif not self._read_ditto(line):
                    self._read_line(line, below)
            self._check_size(len(self.units))
        units, remarks = headings.without_type_headings(self.units, catalogue)
        reading.remarks += [*numbering, *remarks]
        if self.units and not reading.faction:
            units = self._without_subtitle(units)
        for _, row in units:
            with at(row.place):
                reading.rows += split_gear(row, catalogue)
            self._check_size(len(reading.rows))
        return reading

    def _without_subtitle(self, units: list[headings.UnitLine]) -> list[headings.UnitLine]:
        """The units, without a first that is really the list's faction and points."""
        reading, (line, _) = self.reading, self.units[0]
        others = [unit for unit in units if unit[0] is not line]
        if not is_subtitle(self.units[0], units, reading, self.edition, self.catalogue):
            return units
        with at(line.place):
            read_title(reading, line.text, self.edition, self.catalogue)
        reading.remarks = [remark for remark in reading.remarks if remark.place != line.place]
        return others

    def _check_size(self, units: int) -> None:
        if units > MAX_UNITS:
            # In another game, some lines of unknown type may be gear.
            is_certain = all(has_type(row, self.catalogue) for _, row in self.units)
            check_units(units, RefusalInAnyGame if is_certain else Refusal)

    def _remark(self, code: str, message: str, line: TypedLine) -> None:
        self.reading.remarks.append(Remark(code, message, line.place))

    def _change_last(self, row: UnitRow) -> None:
        self.units[-1] = self.units[-1][0], row

    def _read_labelled(self, line: TypedLine) -> None:
        if line.label in UNIT_LABELS and self.under_struck_unit:
            self._leave_out(line)
        elif line.label in UNIT_LABELS and self.units:
            row = with_unit_value(self.units[-1][1], UNIT_LABELS[line.label], line.text)
            self._change_last(row)
        elif line.label in LIST_LABELS:
            if LIST_LABELS[line.label] == "name" and self.reading.name:
                message = f'Took this as the name of the list, not "{self.reading.name[:80]}".'
                self._remark("title", message, line)
            try:
                read_list_value(self.reading, LIST_LABELS[line.label], line.text, self.catalogue)
            except Refusal:
                # Without extra names, it is read again with them.
                if not (line.may_be_own and self.catalogue.extra_names):
                    raise
                self._remark("skipped", f"Left out, as not in your packs: {line.text[:200]}.", line)
        else:
            raise Refusal(f'"{line.label}" belongs under a unit')

    def _read_title(self, line: TypedLine, is_certain: bool) -> None:
        # Tildes round a whole title are its decoration.
        text = line.written if is_certain else line.text or " ".join(line.struck)
        name_from_title(self.reading, text, self.edition, self.catalogue)
        if self.reading.name and not is_certain:
            self._remark("title", f'Took "{self.reading.name[:80]}" as the name of the list.', line)

    def _read_ditto(self, line: TypedLine) -> bool:
        """Read a line that repeats some of the unit above. False if it does not."""
        if not self.units or line.struck or (self.may_be_export and line.bullet):
            return False
        above = self.units[-1][1]
        # A plus that touches its number is no bullet.
        text = f"+{line.text}" if re.match(r"\s*\+\d", line.written) else line.text
        row = read_more_figures(text, above, self.catalogue)
        row = row or read_ditto_line(line.text, above, self.catalogue)
        if row:
            self.under_struck_unit = False
            self.units.append((line, replace(row, place=line.place, source=line.text)))
        return row is not None

    def _read_line(self, line: TypedLine, below: TypedLine | None) -> None:
        catalogue = self.catalogue
        section = _SECTION_BEFORE_UNIT.match(line.text)
        text = line.text
        if section and (_TYPE_LABEL.match(text) or starts_unit(text[section.end() :], catalogue)):
            text = text[section.end() :]
        row = read_unit_line(text, catalogue)
        has_unit = is_unit(row, text, catalogue)
        if line.struck:
            parts = [without_bullet(part) for part in line.struck]
            names = listed([f'"{part[:200]}"' for part in parts])
            self._remark("struck-out", f"Left out, as it is struck out: {names}.", line)
            if not has_unit and starts_unit(parts[0], catalogue):
                self.under_struck_unit = True
        if not has_words(text):
            return
        if headings.is_comment(line, row, self.units, catalogue):
            self._remark("comment", f'Took "{text[:500]}" as a comment, and left it out.', line)
        elif has_unit or not self._read_other_line(line, row, below):
            self._add_units(line, text, row)

    def _read_other_line(self, line: TypedLine, row: UnitRow, below: TypedLine | None) -> bool:
        """Read a line that has no known type. False if it can only be a unit of unknown type."""
        catalogue = self.catalogue
        deeper = bool(self.units) and line.depth > self.units[-1][0].depth
        is_gear = is_gear_line(line.text, catalogue)
        if not read_title(ListReading(), line.text, self.edition, catalogue):
            read_title(self.reading, line.text, self.edition, catalogue)
        elif not is_gear and headings.is_section(line):
            self.reading.remarks.append(headings.remark_on_heading(line))
        elif is_gear or (deeper and not is_equipped(row, catalogue)):
            return self._add_gear(line)
        elif headings.is_heading(line, row, below, catalogue):
            self.reading.remarks.append(headings.remark_on_heading(line))
        else:
            return False
        return True

    def _add_gear(self, line: TypedLine) -> bool:
        """Give a line of gear to the unit above. False if there is none."""
        if self.under_struck_unit:
            self._leave_out(line)
        elif self.units:
            above = self.units[-1][1]
            source = f"{above.source} / {line.text}"[: fields.MAX_TEXT]
            row = with_gear_line(above, line.text, self.catalogue)
            self._change_last(replace(row, source=source))
        return self.under_struck_unit or bool(self.units)

    def _leave_out(self, line: TypedLine) -> None:
        message = f'Left out, as its unit is struck out: "{line.text[:200]}".'
        self._remark("struck-out", message, line)

    def _add_units(self, line: TypedLine, text: str, row: UnitRow) -> None:
        """Add the unit on a line, or each of them if it has several."""
        self.under_struck_unit = False
        texts = unit_texts(text, self.catalogue)
        rows = [read_unit_line(texts[0], self.catalogue) if texts[1:] else row]
        for part in texts[1:]:
            more = read_more_figures(part, rows[-1], self.catalogue)
            rows.append(more or read_unit_line(part, self.catalogue))
        if texts[1:] and ";" not in text:
            rows[0] = rows[0].with_doubt(f"Took this line as {len(rows)} units.")
        rows[0], self.next_name = replace(rows[0], name=rows[0].name or self.next_name), ""
        for position, (part, unit) in enumerate(zip(texts, rows, strict=True)):
            # The later units of "5 Guards (4 Guards with...)" may be parts of the first.
            inner = position > 0 and texts[1].startswith(("(", ":"))
            own_line = replace(line, text=part, depth=line.depth + 1 if inner else line.depth)
            self.units.append((own_line, replace(unit, place=line.place, source=text)))
