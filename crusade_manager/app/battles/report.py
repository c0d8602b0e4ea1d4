"""The battle report: who won, the final position, the casualties, every fate, and the log."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import cast

from crusade_manager.app import printing
from crusade_manager.app.battles import store
from crusade_manager.app.battles.casualties import (
    Casualty,
    casualties,
    casualty_map,
    losses_by_turn,
)
from crusade_manager.app.battles.replay import TurnHeading, log_of
from crusade_manager.app.battles.store import Battle
from crusade_manager.battle.paper import picture_drawing
from crusade_manager.battle.picture import Picture, as_seen
from crusade_manager.battle.record import Step
from crusade_manager.battle.setup import DEFENDER, FigureResult, Result, Setup
from crusade_manager.battle.table import LogLine
from crusade_manager.core import sheets
from crusade_manager.core.sheets import Block, Column, Heading, Paper, Paragraph, Sheet, Text
from crusade_manager.core.words import counted
from crusade_manager.games import GAMES, battle_rules
from crusade_manager.league.scenarios import built_in_scenarios

LAYOUTS = {
    "story": "Report, turn by turn",
    "summary": "Summary",
    "dice": "Report, with every die and its working",
}
_ON_CARDS = (
    "Left to the players",
    (
        "The order of play, movement, range and sight, and the scenario's own rules.",
        "Whatever has no mark on a card, such as a power's effect. A blast or a flame is resolved"
        " one target at a time.",
    ),
)


def fate_text(result: Result, fate: FigureResult) -> str:
    """What became of a figure, such as "Taken out by Mother Sepsis"."""
    by = next((f.name for f in result.fates if (f.side, f.unit, f.number) == fate.by), "")
    end = "Survived" if not fate.lost else f"Taken out by {by}" if by else "Taken out"
    return ", ".join((end, *(tag.replace("-", " ") for tag in fate.tags)))


def briefing(setup: Setup, origin: store.Origin | None = None) -> list[tuple[str, Sequence[str]]]:
    """The headings and paragraphs that tell the players how a battle is fought and won."""
    scenario, options = store.scenario_of(setup), []
    for field in scenario.fields if scenario else ():
        value = setup.options.get(field.key, field.default)
        shown = dict(field.choices).get(str(value), value)
        if field.key == DEFENDER:
            shown = dict(enumerate((side.name for side in setup.sides), 1)).get(
                cast(int, value), value
            )
        if value is not None and value is not False and value != "":
            options.append(field.about.label + ("" if value is True else f": {shown}"))
    # On screen the app sets the game up. On a real table the players need the league's words.
    written = built_in_scenarios(setup.game) if setup.on_cards else ()
    return [
        ("At stake", [origin.stake] if origin and origin.stake else []),
        ("Set-up", [each.setup for each in written if each.id == setup.scenario and each.setup]),
        ("How it is won", [scenario.help] if scenario else []),
        ("Options", ["\n".join([*options, f"Seed: {setup.seed}"])]),
        _ON_CARDS
        if setup.on_cards
        else ("Left to the players and the umpire's override", battle_rules(setup.game).manual),
    ]


def print_report(
    battle: Battle, steps: Sequence[Step], viewer: int | None, layout: str, paper: Paper
) -> sheets.Printed:
    """The report, ready to print. It holds only what `viewer` may see."""
    return printing.print_sheets([report(battle, steps, viewer, layout)], paper)


def report(battle: Battle, steps: Sequence[Step], viewer: int | None, layout: str) -> Sheet:
    """The report as a sheet, in one of `LAYOUTS`."""
    result, game = battle.result, GAMES.get(battle.setup.game)
    picture = as_seen(steps[-1].picture, viewer) if steps else Picture(turn=0, phase="Not begun")
    if result:
        opening = (Text(f"{store.outcome(battle.setup, result)}.", "bold"), Text(result.reason))
    else:
        opening = (Text("The battle is not over.", "bold"), Text(picture.when))
    blocks: list[Block] = [Paragraph(tuple(span for span in opening if span.text))]
    fallen = casualties(steps, viewer, result)
    if picture.board:
        names = [side.name for side in battle.setup.sides]
        blocks.append(picture_drawing(picture, names, 0.33 if fallen else 0.45))
    blocks += _casualties(battle, fallen, picture)
    blocks += _sides(battle, picture)
    if layout != "summary":
        blocks += _story(steps, viewer, layout == "dice")
    return Sheet(
        title=battle.name,
        subtitle=" · ".join((game.name if game else battle.setup.game, battle.summary.scenario)),
        corner=counted(result.turns, "turn") if result else "",
        blocks=tuple(blocks),
    )


def side_name(setup: Setup, side: int) -> str:
    return setup.sides[side].name if 0 <= side < len(setup.sides) else "Neutral"


def _casualties(battle: Battle, fallen: Sequence[Casualty], last: Picture) -> Iterator[Block]:
    """A map of where each fell, and a table with a group of rows for each turn."""
    if not fallen:
        return
    legible = max(last.board.width, last.board.depth) / 50 if last.board else 0
    if marked := casualty_map(fallen, last, max(legible, 0.5)):
        yield Heading("Where each fell")
        yield picture_drawing(marked, [side.name for side in battle.setup.sides], 0.4)
    yield Heading("Casualties by turn")
    columns = (
        Column("Turn", 1),
        Column("No.", 1),
        Column("Figure", 5),
        Column("Side", 5),
        Column("Taken out by", 5),
    )
    groups = []
    for turn, lost in losses_by_turn(fallen).items():
        when = str(turn or "Set-up")
        rows = [
            (
                "" if place else when,
                str(n),
                c.piece.name,
                side_name(battle.setup, c.piece.side),
                c.by,
            )
            for place, (n, c) in enumerate(lost)
        ]
        groups.append(tuple(rows))
    yield sheets.Table(columns, tuple(groups))


def _sides(battle: Battle, picture: Picture) -> Iterator[Block]:
    result = battle.result
    for number, side in enumerate(battle.setup.sides):
        if result:
            fates = [fate for fate in result.fates if fate.side == number]
            vp = f", {result.vp[number]} VP" if number < len(result.vp) else ""
            yield Heading(f"{side.name}: {sum(f.lost for f in fates)} of {len(fates)} lost{vp}")
            columns = (Column("Figure", 4), Column("Fate", 5), Column("Kills", 1, "right"))
            rows = [(fate.name, fate_text(result, fate), str(fate.kills or "")) for fate in fates]
        else:
            yield Heading(side.name)
            columns = (Column("Figure", 4), Column("State", 1), Column("Notes", 5))
            pieces = (piece for piece in picture.pieces if piece.side == number)
            rows = [
                (f"{p.tag} {p.untagged_name}", p.state.title(), ", ".join(p.marks)) for p in pieces
            ]
        if rows:
            yield sheets.Table(columns, tuple((row,) for row in rows))


def _story(steps: Sequence[Step], viewer: int | None, with_dice: bool) -> Iterator[Block]:
    """A paragraph for each stage."""
    turn = None
    for (number, _), run in groupby(steps, lambda step: (step.turn, step.stage)):
        lines = (entry for entry in log_of(tuple(run), viewer) if isinstance(entry, LogLine))
        if spans := tuple(_folded([line for line in lines if with_dice or line.plain])):
            if turn != number:
                turn = number
                yield Heading(TurnHeading(number).title)
            yield Paragraph(spans)


def _folded(lines: Sequence[LogLine]) -> Iterator[Text]:
    """The lines' spans. A sentence or two that come again at once, as misses do, are told once."""
    start = 0
    while start < len(lines):
        size = 1 if lines[start : start + 1] == lines[start + 1 : start + 2] else 2
        run, times = lines[start : start + size], 1
        while lines[start + times * size : start + (times + 1) * size] == run:
            times += 1
        if times == 1 or not all(line.plain for line in run):
            run, times = run[:1], 1
        yield from map(_span, run)
        if times > 1:
            yield Text(f"That happens {'twice' if times == 2 else f'{times} times'}.")
        start += times * len(run)


def _span(line: LogLine) -> Text:
    if line.working:
        return Text(f"[{line.text}]", "quiet")
    if not line.dice:
        told = f"{line.text}." if line.text[-1:].isalnum() else line.text
        return Text(told, "bold") if line.fall else Text(told)
    faces = (f"{face} red" if colour == "red" else str(face) for face, _, colour in line.dice)
    return Text(f"[{line.text}: {', '.join(faces)}]", "quiet")
