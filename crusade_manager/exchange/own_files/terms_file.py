"""A set of a league's terms as one TOML file, with each table's effects in plain words."""

from collections.abc import Iterator, Mapping
from typing import Any

from msgspec.structs import replace

from crusade_manager.core import fields
from crusade_manager.core.catalogue import Catalogue
from crusade_manager.core.editions import Edition, Editions
from crusade_manager.core.errors import Refusal, at
from crusade_manager.core.fields import Field
from crusade_manager.core.names import names_match, spelled_alike, unknown
from crusade_manager.exchange.own_files.list_file import known_keys, named_edition
from crusade_manager.exchange.tables.effect_phrases import Vocabulary
from crusade_manager.exchange.tables.roll_cells import readings
from crusade_manager.exchange.tables.roll_tables import rolls_text
from crusade_manager.exchange.toml_text import toml_text
from crusade_manager.league.facts import FATES, TERMS_FIELDS, AgreedTerms, Fate
from crusade_manager.league.growth_terms import GROWTH_FIELDS, GrowthTerms, OwnCounter
from crusade_manager.league.options import LeagueOptions
from crusade_manager.league.scenarios import SCENARIO_FIELDS, Scenario, built_in_scenarios
from crusade_manager.league.tables import RollTable, Row, built_in_tables, results_of
from crusade_manager.league.term_checks import check_counters
from crusade_manager.league.term_sets import TermSet, check_set

FORMAT = 1
_MOST_ITEMS = 200
_KEYS = (
    "format", "terms", "game", "house_rules", "notes", "survival", "league", "veterans", "counter",
    "table", "scenario",
)  # fmt: skip
_Table = Mapping[str, object]


def set_to_toml(term_set: TermSet, options: LeagueOptions, catalogue: Catalogue) -> str:
    """The text of a set's file. The set must have passed `check_set`."""
    terms, growth = term_set.terms, term_set.terms.growth_terms
    words = Vocabulary(options, catalogue, growth)
    top = {
        "format": FORMAT,
        "terms": term_set.name,
        "game": term_set.game,
        "house_rules": [catalogue[rule].name for rule in terms.options],
        "notes": terms.notes,
        "survival": terms.survival,
    }
    built_in = {scenario.id for scenario in built_in_scenarios(options.game)}
    items = {
        "counter": [{"name": c.name, "for_side": c.for_side} for c in growth.counters],
        "table": [_written_table(table, words) for table in growth.tables],
        "scenario": [
            _filled({"replaces": s.id if s.id in built_in else ""}) | _values(s, SCENARIO_FIELDS)
            for s in term_set.scenarios
        ],
    }
    parts = (
        toml_text(_filled(top)),
        "[league]\n" + toml_text(_values(terms, TERMS_FIELDS)),
        "[veterans]\n" + toml_text(_values(growth, GROWTH_FIELDS)),
        toml_text(_filled(items)),
    )
    return "\n".join(parts).rstrip() + "\n"


def _filled(table: _Table) -> dict[str, object]:
    return {key: value for key, value in table.items() if value}


def _values(record: object, wanted: tuple[Field, ...]) -> dict[str, object]:
    values = {field.key: getattr(record, field.key) for field in wanted}
    return {key: value for key, value in values.items() if value is not None}


def _written_table(table: RollTable, words: Vocabulary) -> dict[str, object]:
    rows = [
        _filled(
            {"roll": rolls_text(r), "name": r.name, "text": r.text, "effects": [*words.phrases(r)]}
        )
        for r in table.rows
    ]
    return _filled(
        {"name": table.name, "dice": table.dice, "for_side": table.for_side, "row": rows}
    )


def set_from_table(
    table: _Table, editions: Editions, options: LeagueOptions, usual_limit: int
) -> TermSet:
    """The set that a file's tables describe, for the game that has these options.

    Refuses anything unknown, malformed or impossible. What is left out has its usual value.
    """
    values = _header(table, editions, editions[options.game])
    catalogue = editions[options.game].catalogue
    with at("league"):
        league: Any = {"limit": usual_limit} | _section(values.get("league", {}), TERMS_FIELDS)
    with at("veterans"):
        numbers: Any = _section(values.get("veterans", {}), GROWTH_FIELDS)
    counters = (_counter(key, each) for key, each in _items(values, "counter"))
    with at("counter"):
        growth = GrowthTerms(**numbers, counters=tuple(counters))
        check_counters(growth, options)
    words = Vocabulary(options, catalogue, growth)
    tables = tuple(_table(key, each, words, options) for key, each in _items(values, "table"))
    with at("house_rules"):
        names = map(fields.text, fields.items(values.get("house_rules", ())))
        rules = tuple(dict.fromkeys(_house_rule(name, options, catalogue) for name in names))
    with at("survival"):
        survival = tuple(map(_fate, fields.items(values.get("survival", options.survival))))
    terms = AgreedTerms(
        **league,
        options=rules,
        notes=_text(values, "notes"),
        survival=survival,
        growth_terms=replace(growth, tables=tables),
    )
    scenarios = tuple(_scenario(key, each, options) for key, each in _items(values, "scenario"))
    name = _text(values, "terms")
    term_set = TermSet(name=name, game=options.game, terms=terms, scenarios=scenarios)
    check_set(term_set, options, catalogue)
    return term_set


def _header(table: _Table, editions: Editions, wanted: Edition) -> _Table:
    """A file's values, once it is known to hold terms for this game in a known format."""
    lowered = {key.strip().lower(): value for key, value in table.items()}
    if "terms" not in lowered:
        raise Refusal('this is not a set of terms, which has a line such as terms = "Our club"')
    with at("format"):
        version = fields.whole_number(lowered.get("format", FORMAT), 1, 1_000_000)
    if version > FORMAT:
        raise Refusal("it was written by a newer version of Crusade Manager. Update the app")
    game = named_edition(lowered.get("game"), editions).game
    if game.id != wanted.game.id:
        raise Refusal(f"these terms are for {game.name}, not for {wanted.game.name}")
    return known_keys(table, _KEYS)


def _section(table: object, wanted: tuple[Field, ...]) -> dict[str, fields.Value]:
    if not isinstance(table, dict):
        raise Refusal("expected a heading in [brackets], with its values below it")
    return fields.checked_values(wanted, table)


def _items(values: _Table, key: str) -> Iterator[tuple[str, _Table]]:
    """Each table that is headed [[key]], with an id for it."""
    found = values.get(key, [])
    tables = [found] if isinstance(found, dict) else found
    if not isinstance(tables, list) or not all(isinstance(each, dict) for each in tables):
        raise Refusal("expected a heading in [[double brackets]] for each", key)
    if len(tables) > _MOST_ITEMS:
        raise Refusal(f"there can be {_MOST_ITEMS} at most", key)
    return ((f"own-{number}", each) for number, each in enumerate(tables, 1))


def _text(values: _Table, key: str) -> str:
    with at(key):
        return fields.text(values.get(key, ""))


def _for_side(values: _Table) -> bool:
    with at("for_side"):
        return fields.flag(values.get("for_side", False))


def _house_rule(name: str, options: LeagueOptions, catalogue: Catalogue) -> str:
    rules = options.house_rules(catalogue)
    for rule in rules:
        if names_match(rule.name, name):
            return rule.id
    raise Refusal(unknown("house rule", name, [rule.name for rule in rules]))


def _fate(value: object) -> Fate:
    if (word := fields.text(value).strip().lower()) not in FATES:
        raise Refusal(unknown("fate", word, list[str](FATES)))
    return word


def _counter(key: str, table: _Table) -> OwnCounter:
    values = known_keys(table, ("name", "for_side"))
    return OwnCounter(id=key, name=_text(values, "name").strip(), for_side=_for_side(values))


def _table(key: str, given: _Table, words: Vocabulary, options: LeagueOptions) -> RollTable:
    """A table. One that has the name of a built-in table takes its place."""
    with at("table"):
        values = known_keys(given, ("name", "dice", "for_side", "row"))
        name = _text(values, "name").strip()
    namesakes = (t for t in built_in_tables(options.game) if spelled_alike(t.name, name))
    key, name = next(((table.id, table.name) for table in namesakes), (key, name))
    with at(name or "table"):
        dice = _text(values, "dice").strip().upper().removeprefix("1")
        table = RollTable(id=key, name=name, dice=dice, rows=(), for_side=_for_side(values))
        return replace(table, rows=tuple(_row(r, table, words) for _, r in _items(values, "row")))


def _row(given: _Table, table: RollTable, words: Vocabulary) -> Row:
    values = known_keys(given, ("roll", "name", "text", "effects"))
    name, (first, *_, last) = _text(values, "name").strip(), results_of(table.dice)
    with at(name or "row"):
        rolls = next((r for r in readings(_text(values, "roll")) if not r.was_date), None)
        if rolls is None:
            raise Refusal('write a number or a range, as in roll = "3 to 5"', "roll")
        row = Row(low=rolls.low or first, high=rolls.high or last, name=name)
        for text in fields.items(values.get("effects", ())):
            for phrase in words.split(fields.text(text)):
                read = words.read(phrase, row, table)
                if read.doubt:
                    plain = ", ".join(words.phrases(read.row))
                    raise Refusal(f'"{phrase}" can be read two ways. Write it like "{plain}"')
                row = read.row
        return replace(row, text=_text(values, "text"))


def _scenario(key: str, given: _Table, options: LeagueOptions) -> Scenario:
    """A scenario of the players' own or, if it `replaces` one, that one with its changes."""
    with at("scenario"):
        values = known_keys(given, ("replaces", *(field.key for field in SCENARIO_FIELDS)))
        scenario = Scenario(id=key, name="")
        if replaces := _text(values, "replaces"):
            built_in = {each.id: each for each in built_in_scenarios(options.game)}
            if replaces not in built_in:
                raise Refusal(unknown("scenario", replaces, list(built_in)), "replaces")
            scenario = replace(built_in[replaces], kill_vp=None, objective_vp=None)
        changes = {key: value for key, value in values.items() if key != "replaces"}
        return replace(scenario, **fields.checked_values(SCENARIO_FIELDS, changes))
