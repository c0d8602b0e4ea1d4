"""The battle file: a ZIP archive of `battle.json`, which holds a battle's whole record."""

import io
import zipfile
from collections.abc import Iterable

import msgspec
from msgspec import Struct

from crusade_manager.battle.board import Board
from crusade_manager.battle.picture import NEUTRAL, Picture
from crusade_manager.battle.record import Record, Stage
from crusade_manager.battle.reshaping import check_shape
from crusade_manager.battle.runner import MAX_STAGES
from crusade_manager.battle.table import Players
from crusade_manager.core.errors import Refusal, at
from crusade_manager.core.fields import MAX_TEXT
from crusade_manager.exchange.archives import MAX_UNZIPPED, is_archive, open_archive, read_member
from crusade_manager.exchange.files import MEGABYTE
from crusade_manager.exchange.own_files.versioned_json import decode_versioned

FORMAT = 1
SUFFIX = ".battle"
MAX_FILE = 20 * MEGABYTE
MAX_SIDES = 8
MAX_PIECES = 1_000
MAX_FEATURES = 5_000
MAX_LINES = 100_000
MAX_SIGHTINGS = 4_000_000
"""Frames times pieces: the work of replaying it."""
MAX_DICE = 200
MAX_EXTENT = 500
"""Inches or squares."""
_CONTENTS = "battle.json"


class Contents(Struct, frozen=True, kw_only=True):
    """What `battle.json` holds."""

    format: int = FORMAT
    name: str
    scenario: str
    """Its name."""
    players: Players
    record: Record
    hidden: tuple[int, ...] = ()
    """The sides whose secrets its replay may not show."""


def battle_to_bytes(contents: Contents) -> bytes:
    """A battle as a file. Refuses to write what could not be read back."""
    _check(contents.record)
    text = msgspec.json.encode(contents)
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr(zipfile.ZipInfo(_CONTENTS), text, zipfile.ZIP_DEFLATED)
    if len(text) > MAX_UNZIPPED or file.tell() > MAX_FILE:
        raise Refusal("the battle is too large for a file")
    return file.getvalue()


def battle_from_bytes(data: bytes) -> Contents:
    """The battle in a file. Refuses whatever could not be drawn, or not in reasonable time."""
    if not is_archive(data):
        raise Refusal("this is not a battle file" if data else "the file is empty")
    with open_archive(data) as archive:
        if _CONTENTS not in archive.namelist():
            raise Refusal(f"this is not a battle file: it has no {_CONTENTS}")
        text = read_member(archive, _CONTENTS)
    with at(_CONTENTS):
        contents = decode_versioned(text, Contents, FORMAT)
        _check_texts([contents.scenario])
        _check(contents.record)
    return contents


def _check(record: Record) -> None:
    """Refuse a record that is past a limit, or whose parts do not fit each other."""
    setup, result = record.setup, record.result
    sides = range(NEUTRAL, len(setup.sides))
    frames = [frame for stage in record.stages for frame in stage.frames]
    pieces = {piece.id for frame in frames for piece in frame.change.pieces}
    _at_most(len(setup.sides), MAX_SIDES, "sides")
    _at_most(sum(abs(u.count) for s in setup.sides for u in s.army.units), MAX_PIECES, "figures")
    _at_most(len(record.stages), MAX_STAGES, "stages")
    _at_most(len(pieces), MAX_PIECES, "pieces")
    _at_most(len(frames), min(MAX_LINES, MAX_SIGHTINGS // max(1, len(pieces))), "steps")
    _at_most(sum(len(frame.lines) for frame in frames), MAX_LINES, "lines in its log")
    _check_texts(side.name for side in setup.sides)
    _at_most(len(setup.sections), MAX_PIECES, "board sections")
    for board in (setup.board, *setup.sections.values()):
        _check_board(board)
    if not setup.sides or any(side.army.game != setup.game for side in setup.sides):
        raise Refusal("its lists are not lists for its game")
    for number, stage in enumerate(record.stages, 1):
        with at(f"stage {number}"):
            _check_stage(stage, sides)
    if result:
        _at_most(len(result.fates), MAX_PIECES, "figures")
        _check_texts([result.reason, *(fate.name for fate in result.fates)])
        if not frames or any(fate.side not in sides[1:] for fate in result.fates):
            raise Refusal("its result does not fit the battle")


def _check_stage(stage: Stage, sides: range) -> None:
    if any(not 0 <= place < len(stage.answers) for place in stage.by_people):
        raise Refusal("it names an answer that was never given")
    for frame in stage.frames:
        _check_picture(frame.change, sides)
        _at_most(len(frame.gone), MAX_PIECES, "pieces")
        _check_texts(line.text for line in frame.lines)
        for line in frame.lines:
            for place in (line.attack and line.attack.at, line.fall and line.fall.at):
                _check_numbers(*(place or ()))
            _at_most(len(line.dice), MAX_DICE, "dice in one roll")
            if any(not (abs(face) < 1000 and 0 < faces < 1000) for face, faces, _ in line.dice):
                raise Refusal("it has a die that cannot exist")


def _check_picture(picture: Picture, sides: range) -> None:
    _check_board(picture.board)
    _at_most(len(picture.zones), MAX_PIECES, "zones")
    _check_texts([picture.phase, *picture.standings, *(zone.label for zone in picture.zones)])
    for zone in picture.zones:
        _check_numbers(*zone.at, *zone.size, zone.radius, zone.angle / 360, *(zone.tail or ()))
    masks = [piece.mask for piece in picture.pieces if piece.mask]
    for piece in (*picture.pieces, *masks):
        if piece.side not in sides or not 0 < piece.id < 1 << 31:
            raise Refusal("it has a piece that belongs to no side")
        _check_texts([piece.name, piece.tag, piece.about, piece.group, " ".join(piece.marks)])
        _check_numbers(*(piece.at or ()), piece.height, piece.radius, (piece.facing or 0) / 360)


def _check_board(board: Board | None) -> None:
    if board:
        _at_most(len(board.features), MAX_FEATURES, "pieces of terrain")
        _check_texts(feature.label for feature in board.features)
        _check_numbers(board.width, board.depth)
        if min(board.width, board.depth) < 1:
            raise Refusal("its board has no size")
        for feature in board.features:
            _check_numbers(feature.x, feature.y, feature.width, feature.depth, feature.height)
            check_shape(feature, board.grid)


def _check_numbers(*numbers: float) -> None:
    if not all(abs(number) <= MAX_EXTENT for number in numbers):
        raise Refusal(f"a size or a place is out of range: the limit is {MAX_EXTENT}")


def _check_texts(texts: Iterable[str]) -> None:
    _at_most(max(map(len, texts), default=0), MAX_TEXT, "characters in one text")


def _at_most(count: int, limit: int, what: str) -> None:
    """Refuse a count that is past its limit."""
    if count > limit:
        raise Refusal(f"it has too many {what}: the limit is {limit:,}")
