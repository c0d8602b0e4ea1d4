"""An assault on paper: its report, the rosters as they stand, and the sheet for one battle.

Each is made from one side's view, so the Marines' copies hold no secret.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, groupby

from msgspec.structs import replace

from crusade_manager.battle.board import Board
from crusade_manager.battle.outlines import extent
from crusade_manager.battle.paper import board_drawing
from crusade_manager.core.sheets import (
    Block,
    Boxes,
    Caption,
    Cell,
    Column,
    Definitions,
    Drawing,
    Heading,
    Paragraph,
    Shape,
    Sheet,
    Table,
    Text,
)
from crusade_manager.core.words import capital, counted, listed, points, signed
from crusade_manager.games.asc.assault import wording
from crusade_manager.games.asc.assault.battles import engagement_of
from crusade_manager.games.asc.assault.boxes import GONE, HOME, LINES, RANK_NAMES, RANKS, box_at
from crusade_manager.games.asc.assault.engagement import Party, Tile
from crusade_manager.games.asc.assault.hidden_pieces import pieces_to_place
from crusade_manager.games.asc.assault.marks import speed_of
from crusade_manager.games.asc.assault.state import Assault, Member, deck_name
from crusade_manager.games.asc.assault.tabletop import marked_member
from crusade_manager.games.asc.assault.view import View
from crusade_manager.games.asc.entries import MARINES, SIDE_NAMES, TYRANIDS, Side
from crusade_manager.games.asc.forces import Force, Squad
from crusade_manager.games.asc.profiles import Profile
from crusade_manager.games.asc.sections import SECTION_NAMES
from crusade_manager.games.asc.sheets import RosterMarks, roster_blocks
from crusade_manager.games.asc.ship import Ship, ship_of

LEDGER_HEADERS = ("Turn", "For", "VP", "Total")
BATTLE_HEADERS = ("Turn", "Battle", "Outcome", "Marines lost", "Tyranids lost")
Cells = tuple[str | int, ...]
_Rolls = dict[str, tuple[str, list[Member]]]
"""By counter, a remark on it and its models."""


def ledger_rows(state: Assault) -> list[Cells]:
    """A row under `LEDGER_HEADERS` for each score."""
    totals = accumulate(score.vp for score in state.ledger)
    return [(s.turn, s.reason, signed(s.vp), n) for s, n in zip(state.ledger, totals, strict=True)]


def battle_rows(state: Assault) -> list[Cells]:
    """A row under `BATTLE_HEADERS` for each battle that has been fought."""
    return [
        (f.turn, f"{f.title}, {f.line}", wording.outcome_text(f), f.marines_lost, f.tyranids_lost)
        for f in state.fought
    ]


def _sheet(view: View, title: str, blocks: Sequence[Block]) -> Sheet:
    state = view.assault
    secret = view.side == TYRANIDS and not view.verdict
    copy = "The Tyranid player's copy: keep it hidden" if secret else ""
    about = (wording.versus_line(state), wording.turn_name(state.clock.turn), copy)
    return Sheet(
        title=title,
        subtitle=" · ".join(filter(None, about)),
        corner=f"{points(state.vp)} / {state.setup.size.victory_level} VP",
        blocks=tuple(blocks),
    )


def report(view: View, name: str) -> Sheet:
    """The whole assault so far: its scores, its battles, both boards and its log."""
    state, blocks = view.assault, list[Block]()
    if view.verdict:
        victory = Text(f"{wording.victory(state, view.verdict)}.", "bold")
        blocks.append(Paragraph((victory, Text(view.verdict.reason))))
    blocks += _table("Victory Points", LEDGER_HEADERS, (1, 8, 1, 1), ledger_rows(state))
    blocks += _table("Battles", BATTLE_HEADERS, (1, 5, 4, 2, 2), battle_rows(state))
    blocks += Heading("Strategic Display"), _board(view, MARINES), Heading("Hive Network")
    hidden = Paragraph("Hidden until the Sensory Cluster is captured.")
    blocks.append(hidden if view.network is None else _board(view, TYRANIDS))
    blocks.append(Heading("Log"))
    for turn, notes in groupby(state.log, key=lambda note: note.turn):
        told = Text(" ".join(note.text for note in notes))
        blocks.append(Paragraph((Text(f"{wording.turn_name(turn)}.", "bold"), told)))
    return _sheet(view, name, blocks)


def _table(
    title: str, headers: Sequence[str], widths: Sequence[int], rows: Sequence[Cells]
) -> tuple[Block, ...]:
    if not rows:
        return Heading(title), Paragraph("None yet.")
    columns = (
        Column(h, w, "left" if w > 2 else "centre") for h, w in zip(headers, widths, strict=True)
    )
    groups = ((tuple(c if isinstance(c, str) else points(c) for c in row),) for row in rows)
    return Heading(title), Table(tuple(columns), tuple(groups))


def _board(view: View, side: Side) -> Table:
    state = view.assault

    def held(box: str) -> str:
        if side == TYRANIDS and view.side == MARINES and view.network:
            return counted(view.network[box], "blip") if view.network[box] else "–"
        return ", ".join(state.name_of(counter) for counter in state.in_box(box)) or "–"

    rows: list[tuple[Cell, ...]] = []
    if side == MARINES:
        lines = state.lines.values()
        rows.append(("Exploring", *(deck_name(line.in_core) for line in lines)))
        left = (f"Perimeter {len(line.perimeter)}, Core {len(line.core)}" for line in lines)
        rows.append(("Cards left", *left))
        rows.append(("Face up", *(c.name if (c := state.face_up(n)) else "–" for n in LINES)))
    for rank in reversed(RANKS[side]):
        rows.append((RANK_NAMES[rank], *(held(box_at(rank, line)) for line in LINES)))
    rows.append((RANK_NAMES[HOME[side]], held(HOME[side])))
    columns = (Column("", 0.5), *(Column(capital(line)) for line in LINES))
    return Table(columns, tuple((row,) for row in rows))


def rosters(view: View) -> list[Sheet]:
    """The Marines' roster as it stands, and the Tyranids' too for their player."""
    state, sheets = view.assault, []
    for side in dict.fromkeys((MARINES, view.side)):
        if side in state.forces:
            rolls = {
                counter: (wording.place_of(state, counter), state.roster_of(counter))
                for counter in state.counters(side)
            }
            sheets.append(_sheet(view, state.forces[side].name, _roster(state, side, rolls)))
    return sheets or [_sheet(view, "Rosters", [Paragraph("No force has joined yet.")])]


def _roster(state: Assault, side: Side, rolls: _Rolls) -> tuple[Block, ...]:
    """Each counter with a remark and its models, whose figures include their lasting effects."""
    title = SIDE_NAMES[side]
    squads: list[Squad] = []
    marks: dict[str, list[RosterMarks]] = {}
    effects: dict[str, str] = {}
    for counter, (remark, members) in rolls.items():
        if not members:
            continue
        profiles = tuple(_printed_profile(state, member) for member in members)
        effects.update(each for m in members for each in wording.effects_of(m.condition))
        squad = state.squads[counter]
        name = squad.name if squad.counter == "squad" else state.name_of(counter)
        squads.append(replace(squad, name=name, type_name=remark, models=profiles))
        gone = state.boxes[counter] == GONE
        marks[counter] = [_marks(member, gone) for member in members]
    if not squads:
        return Heading(title), Paragraph("None.")
    _, *blocks = roster_blocks(Force(name=title, side=side, squads=tuple(squads)), marks)
    lasting = (Heading("Lasting effects"), Definitions(tuple(effects.items()))) if effects else ()
    return (Heading(title), *blocks, *lasting)


def _printed_profile(state: Assault, member: Member) -> Profile:
    """His profile as it is now, with boxes for all the points that he began with."""
    card = state.card_profile(member)
    now = state.profile(member)
    speed = speed_of(now, member.condition)
    return replace(now, name=member.tagged_name, speed=speed, fate=card.fate, psi=card.psi)


def _marks(member: Member, gone: bool) -> RosterMarks:
    lost = member.condition.lost or (gone and not member.away)
    note = listed(wording.status_labels(member))
    note += ": only defends" if "blinded" in member.condition.marks else ""
    return RosterMarks(replace(member.condition, lost=lost), note)


def battle_sheets(view: View, redrawn: Mapping[str, Board] | None = None) -> Iterator[Sheet]:
    """A sheet for both players and, for the Tyranid player, one with his secrets."""
    state = view.assault
    engagement = engagement_of(state)

    def roster(side: Side, parties: Sequence[Party]) -> tuple[Block, ...]:
        rolls = {
            p.counter: (wording.arrival_text(p), [marked_member(state, m) for m in p.models])
            for p in parties
        }
        return _roster(state, side, rolls)

    endings = [Boxes(1, ending) for ending in wording.ENDING_NAMES.values()]
    if engagement.objective:
        endings.append(Boxes(1, "Objective destroyed"))
    briefing = Definitions(tuple(wording.briefing(state, engagement)))
    blocks = (briefing, Paragraph(tuple(endings)), *roster(MARINES, engagement.marines))
    layout, placed = engagement.layout, state.current_battle().placed
    maps: tuple[Block, ...] = ()
    if layout:
        maps = (_tiles(layout), Heading("The sections"), _sections(ship_of(layout, redrawn)))
    shared = (Heading("The board"), *maps) if maps and engagement.kind == "ambush" else ()
    yield _sheet(replace(view, side=MARINES), engagement.title, (*blocks, *shared))
    if view.side == TYRANIDS:
        names = pieces_to_place(state)
        on_tiles = tuple(
            (SECTION_NAMES[number], listed(here))
            for number in sorted(tile.section for tile in layout)
            if (here := [name for key, name in names.items() if placed.get(key) == number])
        )
        pieces = (Heading("On the tiles"), Definitions(on_tiles)) if on_tiles else ()
        title = f"{engagement.title}: the hidden set-up"
        secret_maps = () if shared else maps
        yield _sheet(view, title, (*secret_maps, *pieces, *roster(TYRANIDS, engagement.tyranids)))


def _sections(ship: Ship) -> Drawing:
    """Every square of the ship, with each section's number at the corner of its tile."""
    board = ship.board()
    drawing, (left, top, _, _) = board_drawing(board, 0.4), extent(board, [])
    numbers = []
    for number in filter(None, ship.middles):
        x, y, _ = ship.outline(number)
        numbers.append(Caption(str(number), (x + 0.3 - left, y + 0.4 - top), 2, 2))
    return replace(drawing, parts=(*drawing.parts, *numbers))


def _tiles(layout: Sequence[Tile]) -> Drawing:
    parts: list[Shape | Caption] = []
    for tile in layout:
        x, y = tile.x, tile.y
        corners = ((x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1))
        parts.append(Shape(points=corners, fill=1 if tile.section else 0.88, weight=1))
        parts.append(Caption(wording.tile_name(tile), (x + 0.5, y + 0.5), 0.3, 0.9))
    return Drawing(
        width=max((tile.x + 1 for tile in layout), default=1),
        depth=max((tile.y + 1 for tile in layout), default=1),
        parts=tuple(parts),
        note="Tiles that touch are joined. The built-in sections are estimates.",
        share=0.2,
    )
