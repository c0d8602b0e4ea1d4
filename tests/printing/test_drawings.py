from io import BytesIO

import pytest
from pypdf import PdfReader

from crusade_manager.battle.board import Board, Feature
from crusade_manager.battle.geometry.random_hulk import random_hulk
from crusade_manager.battle.geometry.random_table import random_table
from crusade_manager.battle.paper import board_drawing, picture_drawing
from crusade_manager.battle.picture import Picture, Piece, Zone
from crusade_manager.core.sheets import Paragraph, Shape, Sheet
from crusade_manager.printing.pdf import render


def pages(*blocks):
    printed = render([Sheet(title="Map", blocks=blocks)], "a4")
    return [page.extract_text() for page in PdfReader(BytesIO(printed.pdf)).pages]


def test_a_position_shows_its_pieces_zones_and_a_key_of_what_is_there():
    board = Board(24, 24, features=(Feature("building", 2, 2, 9, 6, 6, "<b>Chapel"),))
    pieces = (
        Piece(id=1, side=0, name="", tag="V1", at=(12, 12), facing=90),
        Piece(id=2, side=1, name="", tag="Om", at=(14, 12), state="down"),
        Piece(id=3, side=1, name="", tag="Zz"),
    )
    zones = (Zone("Smoke", (18, 18), 3),)
    picture = Picture(turn=1, phase="", board=board, pieces=pieces, zones=zones)
    [text] = pages(picture_drawing(picture, ["Ours", "Theirs"]))
    for words in ('<b>Chapel 6"', "V1", "Om", "Smoke", "Building", "Ours", "Theirs", "Down"):
        assert words in text
    assert "Zz" not in text
    assert "Soft cover" not in text


@pytest.mark.parametrize("board", [random_table(1, levels=True), random_hulk(1, levels=2)])
def test_a_map_is_never_split_and_lies_within_its_frame(board):
    drawing = board_drawing(board, 0.8)
    first, second = pages(*[Paragraph("Words")] * 42, drawing)
    assert "Ladder" not in first
    assert "Ladder" in second
    points = [point for part in drawing.parts if isinstance(part, Shape) for point in part.points]
    assert all(0 <= x <= drawing.width and 0 <= y <= drawing.depth for x, y in points)


def test_a_bulkhead_has_a_gap_at_its_door():
    rooms = (Feature("room", 0, 0, 2, 2), Feature("room", 2, 0, 2, 2), Feature("door", 2, 1, 0, 1))
    parts = board_drawing(Board(4, 2, True, rooms)).parts
    heavy = {part.points for part in parts if isinstance(part, Shape) and part.weight > 1}
    assert ((2, 0), (2, 1)) in heavy
    assert ((2, 1), (2, 2)) not in heavy
    assert len(heavy) == 13
