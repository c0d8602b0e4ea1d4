"""The formats of a list. A file is read by what it holds, and written by its extension."""

import re
from collections.abc import Callable, Iterable
from pathlib import PurePath

from msgspec import Struct
from msgspec.structs import replace

from crusade_manager.core.editions import Editions
from crusade_manager.core.errors import Refusal
from crusade_manager.core.lists import ArmyList
from crusade_manager.core.words import listed
from crusade_manager.exchange.archives import is_archive, open_archive, read_member
from crusade_manager.exchange.files import check_length, decode_text
from crusade_manager.exchange.own_files.list_file import list_from_toml, list_to_toml
from crusade_manager.exchange.readings import ImportSource, Remark
from crusade_manager.exchange.rosters.roster_reading import is_roster, roster_source
from crusade_manager.exchange.tables.grids import is_export
from crusade_manager.exchange.tables.headers import find_header
from crusade_manager.exchange.tables.list_or_stats import list_source
from crusade_manager.exchange.tables.list_table import list_to_rows, table_source, with_total_row
from crusade_manager.exchange.tables.spreadsheets import csv_bytes, csv_grid, xlsx_bytes
from crusade_manager.exchange.tables.stat_tables import table_in_cells, table_in_text
from crusade_manager.exchange.text.forum_text import list_to_text
from crusade_manager.exchange.text.posts import post_source
from crusade_manager.exchange.text.typed_lines import without_invisibles
from crusade_manager.exchange.text.typed_text import text_source


class ExportFormat(Struct, frozen=True):
    """A format in which a list can be written, with its name for a file dialog."""

    label: str
    write: Callable[[ArmyList, Editions], bytes]


WRITABLE = {
    ".toml": ExportFormat("List file", lambda *args: list_to_toml(*args).encode()),
    ".txt": ExportFormat("Text", lambda *args: list_to_text(*args).encode()),
    ".csv": ExportFormat("CSV", lambda *args: csv_bytes(list_to_rows(*args))),
    ".xlsx": ExportFormat(
        "Excel workbook", lambda *args: xlsx_bytes(with_total_row(list_to_rows(*args)))
    ),
}
READABLE = (*WRITABLE, ".md", ".tsv", ".ods", ".xls", ".xlsm", ".ros", ".rosz", ".json")

_LIST_FILE = re.compile(r"""^[ \t]*(?:game[ \t]*=[ \t]*["']|\[\[unit]])""", re.MULTILINE)
_TITLES = re.compile(
    r"^[^\n:]{0,400}\b(?:type|unit|model|figure|qty|quantity|count|gear|weapons?)\b", re.I | re.M
)
_NUMBERED_CELLS = re.compile(r"(?:\d+\t.*\n*){2,}+")
OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_OTHER_FILES = {
    b"%PDF": "a PDF. Copy its text and paste that",
    b"{\\rtf": "rich text. Save it as plain text, or copy it and paste it",
}


def format_of(name: PurePath, others: Iterable[str] = ()) -> ExportFormat:
    """The format that a file name's extension asks for. A refusal also offers `others`."""
    if name.suffix.lower() not in WRITABLE:
        extensions = listed([*WRITABLE, *others], "or")
        raise Refusal(f"a list is written as {extensions}: end the name in one of those")
    return WRITABLE[name.suffix.lower()]


def file_source(name: PurePath, data: bytes, editions: Editions) -> ImportSource | ArmyList:
    """What a file holds. A list file has nothing to review, so it gives its list at once."""
    for mark, what in _OTHER_FILES.items():
        if data.startswith(mark):
            raise Refusal(f"this is {what}")
    suffix = name.suffix.lower()
    # In "League v1.2" and "St. Celestine", what follows the full stop is no extension.
    untitled = name.stem if re.fullmatch(r"\.[a-z][a-z\d]{0,4}", suffix) else name.name
    if data.startswith(OLD_OFFICE):
        return _workbook_source(data, editions, untitled)
    if is_archive(data):
        return _archive_source(data, editions, untitled)
    if not data.strip():
        raise Refusal("the file is empty")
    if suffix in (".xlsx", ".ods"):
        raise Refusal(f"not an {suffix[1:].upper()} workbook, or a damaged one")
    return _text_file_source(data, suffix, editions, untitled)


def _text_file_source(
    data: bytes, suffix: str, editions: Editions, untitled: str
) -> ImportSource | ArmyList:
    """What a text file holds, with a remark if it was not Unicode."""
    decoded = decode_text(data)
    text = _unfenced(decoded.text)
    source: ImportSource | ArmyList
    if suffix not in (".toml", ".csv") and (post := post_source(decoded.text, editions, untitled)):
        source = post
    elif suffix in (".ros", ".rosz") or (is_roster(text) and not _LIST_FILE.search(text)):
        source = roster_source(text, editions, untitled)
    elif suffix == ".toml":
        source = list_from_toml(text, editions, untitled)
    elif suffix in (".csv", ".tsv"):
        source = _unless_stats(
            text, editions, lambda: table_source(csv_grid(text), editions, untitled)
        )
    else:
        source = pasted_source(text, editions, untitled)
    if not decoded.code_page:
        return source
    if isinstance(source, ArmyList):
        # Only a source has remarks, and a list comes back from its own text unchanged.
        source = text_source(list_to_text(source, editions), editions, untitled)
    message = (
        f"The file is not Unicode, and was read as {decoded.code_page}. "
        "If a name looks wrong, save the file as UTF-8."
    )
    return replace(source, remarks=(Remark("encoding", message), *source.remarks))


def pasted_source(text: str, editions: Editions, untitled: str) -> ImportSource | ArmyList:
    """What a text holds: a post, a list file, a roster, a spreadsheet's cells or typed lines."""
    if post := post_source(text, editions, untitled):
        return post
    if not is_roster(text.lstrip("\ufeff")):
        check_length(text)
    text = re.sub(r"\r\n?|[\u2028\u2029]", "\n", _unfenced(text))
    text = without_invisibles(text)
    if _LIST_FILE.search(text):
        return list_from_toml(text, editions, untitled)
    if is_roster(text):
        return roster_source(text, editions, untitled)
    return _unless_stats(text, editions, lambda: _typed_source(text, editions, untitled))


def _unless_stats(text: str, editions: Editions, read: Callable[[], ImportSource]) -> ImportSource:
    """What `read` gives. Refuses a table of troop types, which would be misread as a list."""
    check_length(text)
    if is_export(text) or re.search(r"^Game: ", text, re.M):
        return read()
    return list_source(table_in_text(text, editions.games.values()), editions, read)


def _typed_source(text: str, editions: Editions, untitled: str) -> ImportSource:
    """The list in a spreadsheet's cells or in typed lines."""
    if _NUMBERED_CELLS.fullmatch(text):
        return table_source(csv_grid(text, "\t"), editions, untitled)
    if _TITLES.search(text[:20_000]) and not re.search(r"^Game: ", text, re.M):
        grid = csv_grid(text)
        start = find_header(grid.rows)
        if start is not None and len(grid.rows[start]) > 1:
            return table_source(grid, editions, untitled)
    return text_source(text, editions, untitled)


def _unfenced(text: str) -> str:
    """Text without the ``` that a chat puts round it. The lines keep their numbers."""
    if "```" not in text:
        return text
    return re.sub(r"\A\s{0,9}```\w*(?=\s)|(?<=\n)```\s{0,9}\Z", "", text)


def _archive_source(data: bytes, editions: Editions, untitled: str) -> ImportSource | ArmyList:
    """What a zip file holds: a workbook, or one roster."""
    with open_archive(data) as archive:
        names = [name for name in archive.namelist() if not name.startswith("__MACOSX/")]
        kind = read_member(archive, "mimetype") if "mimetype" in names else b""
        if "xl/workbook.xml" in names or b"opendocument.spreadsheet" in kind:
            return _workbook_source(data, editions, untitled)
        rosters = [name for name in names if name.lower().endswith(".ros")]
        if len(rosters) != 1:
            found = f"{len(rosters)} rosters" if rosters else "neither a roster nor a workbook"
            raise Refusal(f"it holds {found}: expected one .ros file, or an .xlsx or .ods workbook")
        return _text_file_source(read_member(archive, rosters[0]), ".ros", editions, untitled)


def _workbook_source(data: bytes, editions: Editions, untitled: str) -> ImportSource:
    from crusade_manager.exchange.tables import workbooks

    sheets = workbooks.zipped_sheets(data) if is_archive(data) else workbooks.xls_sheets(data)
    grid, remarks = workbooks.list_sheet(sheets)
    stats = table_in_cells(grid.rows, editions.games.values())
    source = list_source(stats, editions, lambda: table_source(grid, editions, untitled))
    return replace(source, remarks=(*source.remarks, *remarks))
