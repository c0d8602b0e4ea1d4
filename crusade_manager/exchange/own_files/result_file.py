"""The result file: one game of a league, with sides and figures by name."""

from collections.abc import Iterable, Mapping
from datetime import date
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from crusade_manager.core import fields
from crusade_manager.core.dice import read_answers
from crusade_manager.core.errors import Refusal, at
from crusade_manager.core.names import keys_of, names_match, spelled_alike, unknown
from crusade_manager.exchange.own_files.list_file import flag_at, known_keys
from crusade_manager.league import conquest, fixtures, results
from crusade_manager.league.context import LeagueContext
from crusade_manager.league.facts import (
    ANY_MEDIC,
    MAX_VP,
    Fixture,
    GameResult,
    Loss,
    Muster,
    SideResult,
)
from crusade_manager.league.scenarios import MOST_SIDES, Goal
from crusade_manager.league.state import Figure, League, Side

_T = TypeVar("_T")
_Values = Mapping[str, object]
_GAME_KEYS = (
    "format", "scenario", "winner", "defender", "attacker", "territory", "date", "notes", "side",
)  # fmt: skip
_SIDE_KEYS = ("name", "vp", "lost", "goals", "leader", "honour", "advances", "notes")
_LOSS_KEYS = ("figure", "dice", "scar", "medic", "possessed", "by", "by_figure")
_ADVANCE_KEYS = ("figure", "dice", "keep")
_MOST_FACES = 20
_RAIDS = ("raid", "a raid", "none")
_DRAWS = ("draw", "a draw", "tie", "none", "nobody")


class AdvanceChoice(Struct, frozen=True):
    """What a file says of one advance."""

    figure: int
    dice: tuple[int, ...] = ()
    keep: int = 1
    """Which of the two rolls is kept."""


def draft_from_table(table: _Values, context: LeagueContext) -> GameResult:
    """The game that the tables describe. It plays the first fixture that has the same sides."""
    values = _game_values(table)
    rows, sides = _sides(values.get("side", []), context)
    ids = tuple(side.id for side in sides)
    fixture = context.league.fixture_between(ids) or Fixture(id=0, sides=ids)
    with at("scenario"):
        scenario, name = _scenario(context, _text(values, "scenario"), fixture)
    named = _side_named(values, "defender", sides)
    defender, stake = named or fixture.defender, _stake(values, context.league, fixture, sides)
    played = context.scenario(scenario)
    if played.defender and stake.attacker and not named:
        as_planned = defender and stake == conquest.stake_of(context.league, fixture)
        if not as_planned:
            defender = fixtures.usual_defender(context.league, played, ids, stake, defender)
    musters = {muster.side: muster for muster in fixture.musters}
    side_results = []
    for row, side in zip(rows, sides, strict=True):
        with at(f'side "{side.name}"'):
            goals = results.goals_of(context, context.scenario(scenario), side.id == defender)
            blank = SideResult(muster=musters.get(side.id, Muster(side=side.id)))
            side_results.append(_side_result(row, blank, side, sides, goals))
    return GameResult(
        sides=tuple(side_results),
        scenario=scenario,
        scenario_name=name,
        winner=_winner(values, sides),
        defender=defender,
        attacker=stake.attacker,
        territory=stake.territory,
        fixture=fixture.id,
        day=_day(values.get("date", "")),
        notes=_text(values, "notes"),
    )


def _game_values(table: _Values) -> _Values:
    """A file's own keys and values. Refuses an empty file, a strange key and a newer format."""
    if not table:
        raise Refusal("the file is empty")
    values = known_keys(table, _GAME_KEYS)
    with at("format"):
        if fields.whole_number(values.get("format", 1), 1, 1_000_000) > 1:
            raise Refusal("it is for a newer version of Crusade Manager")
    return values


def check_form(table: _Values) -> None:
    """Refuse a file that no league could read. Its names are not looked up."""
    values = _game_values(table)
    for key in ("scenario", "winner", "defender", "attacker", "territory", "notes"):
        _text(values, key)
    _day(values.get("date", ""))
    for row in _side_rows(values.get("side", [])):
        with at(f'side "{_text(row, "name")}"'):
            _check_side_form(row)


def _check_side_form(row: _Values) -> None:
    for key in ("leader", "honour", "notes"):
        _text(row, key)
    with at("vp"):
        fields.whole_number(row.get("vp", 0), -MAX_VP, MAX_VP)
    with at("goals"):
        for times in _goal_table(row.get("goals", {})).values():
            fields.whole_number(times, 0, 1_000_000)
    with at("lost"):
        for entry in _entries(row.get("lost", ())):
            values = _entry_values(entry, _LOSS_KEYS)
            with at(_text(values, "figure")):
                _loss_without_names(values)
                for key in ("by", "by_figure"):
                    _text(values, key)
    if not _is_for_later(named := row.get("advances", ())):
        with at("advances"):
            for entry in _entries(named):
                values = _entry_values(entry, _ADVANCE_KEYS)
                with at(_text(values, "figure")):
                    _advance_of(0, values)


def is_result(table: _Values) -> bool:
    """Whether a file's tables are a game's result, and not a list or a pack."""
    return any(key.strip().lower() == "side" for key in table)


def names_from_table(table: _Values) -> list[str]:
    """The names that a file gives its sides, as far as they can be read."""
    rows = table.get("side")
    tables = [row for row in rows if isinstance(row, dict)] if isinstance(rows, list) else []
    return [row["name"] for row in tables if isinstance(row.get("name"), str)]


def sides_from_table(table: _Values, context: LeagueContext) -> tuple[int, ...]:
    """The ids of the sides that played."""
    _, sides = _sides(known_keys(table, _GAME_KEYS).get("side", []), context)
    return tuple(side.id for side in sides)


def scenario_from_table(table: _Values, context: LeagueContext) -> tuple[str, str] | None:
    """The id of the scenario that a file names, or else a one-off's name. None if it names none."""
    name = _text(known_keys(table, _GAME_KEYS), "scenario")
    with at("scenario"):
        return _scenario(context, name, Fixture(id=0, sides=())) if name else None


def day_from_table(table: _Values) -> str:
    """The game's date in ISO form, or nothing."""
    return _day(known_keys(table, _GAME_KEYS).get("date", ""))


def _stake(values: _Values, league: League, fixture: Fixture, sides: list[Side]) -> conquest.Stake:
    """What the game was fought for. A territory alone is attacked by a side that can reach it."""
    planned = conquest.stake_of(league, fixture)
    attacker, name = _side_named(values, "attacker", sides), _text(values, "territory")
    if not name and attacker in (0, planned.attacker):
        return planned
    with at("territory" if name else "attacker"):
        if not planned.attacker:
            raise Refusal("no territory is at stake in a final, or in a league without a map")
        if not name:
            return conquest.Stake(
                attacker, conquest.suggested_target(league, attacker, fixture.sides)
            )
        places = [(place.name, place.id) for place in league.territories.values()]
        territory = 0 if name.lower() in _RAIDS else _find("territory", name, places)
        if territory and territory != planned.territory and not attacker:
            able = (s for s in conquest.choices(league, fixture.sides) if s.territory == territory)
            attacker = next(able, planned).attacker
        stake = conquest.Stake(attacker or planned.attacker, territory)
        if stake != planned:
            conquest.check_stake(league, fixture.sides, stake)
        return stake


def advances_from_table(table: _Values, context: LeagueContext) -> dict[int, list[AdvanceChoice]]:
    """The advances that each side names, by its id. One that leaves them for later is left out."""
    found = {}
    rows, sides = _sides(known_keys(table, _GAME_KEYS)["side"], context)
    for row, side in zip(rows, sides, strict=True):
        named = row.get("advances", ())
        if not _is_for_later(named):
            with at(f'side "{side.name}"'), at("advances"):
                found[side.id] = [_advance(entry, side) for entry in _entries(named)]
    return found


def _is_for_later(advances: object) -> bool:
    return isinstance(advances, str) and names_match(advances, "later")


def _advance(entry: object, side: Side) -> AdvanceChoice:
    values, figure = _about_figure(entry, _ADVANCE_KEYS, side)
    with at(figure.name):
        return _advance_of(figure.key, values)


def _advance_of(figure: int, values: _Values) -> AdvanceChoice:
    with at("dice"):
        dice = _dice(values.get("dice", ()), _MOST_FACES)
    with at("keep"):
        return AdvanceChoice(figure, dice, fields.whole_number(values.get("keep", 1), 1, 2))


def _day(value: object) -> str:
    """A date, written with or without quotes, in ISO form."""
    try:
        return date.fromisoformat(str(value).strip()[:10]).isoformat() if value else ""
    except ValueError:
        raise Refusal("write the year, the month and the day, as in 2026-03-14", "date") from None


def _entries(value: object) -> tuple[object, ...]:
    return (value,) if isinstance(value, dict) else fields.items(value)


def _about_figure(entry: object, keys: tuple[str, ...], side: Side) -> tuple[_Values, Figure]:
    """An entry's values and the figure that it names."""
    values = _entry_values(entry, keys)
    return values, _figure(side, _text(values, "figure"))


def _entry_values(entry: object, keys: tuple[str, ...]) -> _Values:
    """The values of an entry about a figure. A bare name will do for an entry."""
    values = known_keys(entry, keys) if isinstance(entry, dict) else {"figure": entry}
    if not _text(values, "figure"):
        raise Refusal('"figure" is missing')
    return values


def _text(values: _Values, key: str) -> str:
    with at(key):
        return fields.text(values.get(key, "")).strip()


def _find(what: str, name: str, named: Iterable[tuple[str, _T]]) -> _T:
    """The thing with this name, by the strictest spelling that matches anything."""
    pairs = list(named)
    exact = [thing for known, thing in pairs if known == name]
    strict = [thing for known, thing in pairs if spelled_alike(known, name)]
    loose = [thing for known, thing in pairs if names_match(known, name)]
    found = exact or strict or loose
    if not found:
        raise Refusal(unknown(what, name, [known for known, _ in pairs]))
    if any(thing is not found[0] for thing in found):
        raise Refusal(f'more than one {what} is called "{name}": rename one')
    return found[0]


def _side_rows(tables: object) -> list[_Values]:
    if not isinstance(tables, list) or not all(isinstance(row, dict) for row in tables):
        raise Refusal("expected a table headed [[side]] for each side", "side")
    if not 2 <= len(tables) <= MOST_SIDES:
        raise Refusal(f"a game needs 2 to {MOST_SIDES} tables headed [[side]], not {len(tables)}")
    rows: list[_Values] = []
    for number, table in enumerate(tables, 1):
        with at(f"side {number}"):
            rows.append(known_keys(table, _SIDE_KEYS))
            if not _text(rows[-1], "name"):
                raise Refusal('"name" is missing')
    return rows


def _sides(tables: object, context: LeagueContext) -> tuple[list[_Values], list[Side]]:
    rows, sides = _side_rows(tables), list[Side]()
    for number, row in enumerate(rows, 1):
        with at(f"side {number}"):
            name = _text(row, "name")
            side = _find("side", name, ((s.name, s) for s in context.league.sides.values()))
            if any(side is other for other in sides):
                raise Refusal(f"{side.name} is named twice")
            sides.append(side)
    return rows, sides


def _side_named(values: _Values, key: str, sides: list[Side]) -> int:
    """The id of the side that is named under `key`, or 0 if none is."""
    if not (name := _text(values, key)):
        return 0
    with at(key):
        return _find("side in this game", name, ((side.name, side) for side in sides)).id


def _winner(values: _Values, sides: list[Side]) -> int:
    """The id of the winning side, or 0 for a draw."""
    try:
        return _side_named(values, "winner", sides)
    except Refusal:
        if str(values["winner"]).strip().lower() in _DRAWS:
            return 0
        raise


def _scenario(context: LeagueContext, name: str, fixture: Fixture) -> tuple[str, str]:
    """The scenario's id and no name or, if it is a one-off, no id and its name."""
    if not name:
        return context.scenario(fixture.scenario).id, ""
    known = context.scenarios.values()
    try:
        return _find("scenario", name, ((n, s) for s in known for n in (s.name, *s.aliases))).id, ""
    except Refusal:
        if context.options.any_scenario:
            return "", name
        raise


def _figure(side: Side, name: str) -> Figure:
    """The side's figure with this name. The living come first: a recruit may share a name."""
    living = [(figure.name, figure) for figure in side.living.values()]
    names = {keys_of(known)[0] for known, _ in living}
    dead = [(f.name, f) for f in side.fallen.values() if keys_of(f.name)[0] not in names]
    return _find("figure", name, [*living, *dict(dead).items()])


def _side_result(
    row: _Values, blank: SideResult, side: Side, sides: list[Side], goals: list[Goal]
) -> SideResult:
    with at("vp"):
        vp = fields.whole_number(row["vp"], -MAX_VP, MAX_VP) if "vp" in row else None
    with at("lost"):
        losses = tuple(_loss(entry, side, sides) for entry in _entries(row.get("lost", ())))
    with at("goals"):
        scored = _goals(row.get("goals", {}), goals)
    return replace(
        blank,
        losses=losses,
        goals=scored,
        override=vp,
        deputy=_figure_named(row, "leader", side),
        honoured=_figure_named(row, "honour", side),
        notes=_text(row, "notes"),
    )


def _figure_named(values: _Values, key: str, side: Side) -> int:
    """The key of the figure that is named under `key`, or 0 if none is."""
    name = _text(values, key)
    with at(key):
        return _figure(side, name).key if name else 0


def _goal_table(table: object) -> _Values:
    if not isinstance(table, dict):
        raise Refusal("expected a table such as { objective = 1 }")
    return {key: int(n) if isinstance(n, bool) else n for key, n in table.items()}


def _goals(table: object, goals: list[Goal]) -> dict[str, int]:
    most = {goal.id: goal.most for goal in goals}
    scored = known_keys(_goal_table(table), list(most))
    return {key: fields.whole_number(n, 0, most[key]) for key, n in scored.items()}


def _loss(entry: object, side: Side, sides: list[Side]) -> Loss:
    values, figure = _about_figure(entry, _LOSS_KEYS, side)
    with at(figure.name):
        rivals = [other for other in sides if other is not side]
        by_side, killer = _side_named(values, "by", rivals), _text(values, "by_figure")
        rivals = [other for other in rivals if by_side in (0, other.id)]
        if killer and len(rivals) > 1:
            raise Refusal('with more than two sides, "by_figure" needs "by"')
        return replace(
            _loss_without_names(values),
            figure=figure.key,
            by_side=rivals[0].id if by_side or killer else None,
            by_figure=_figure(rivals[0], killer).key if killer else 0,
        )


def _loss_without_names(values: _Values) -> Loss:
    with at("dice"):
        dice = _dice(values.get("dice", ()))
    with at("scar"):
        scar_dice = _dice(values.get("scar", ()), _MOST_FACES)
    return Loss(
        figure=0,
        medic=ANY_MEDIC if flag_at(values, "medic") else 0,
        possessed=flag_at(values, "possessed"),
        dice=dice,
        scar_dice=scar_dice,
    )


def _dice(value: object, most: int = 6) -> tuple[int, ...]:
    faces = read_answers(value) if isinstance(value, str) else value
    listed = faces if isinstance(faces, list | tuple) else [faces]
    return tuple(fields.whole_number(face, 1, most) for face in listed)
