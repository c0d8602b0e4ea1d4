"""GAME ACTION FLAGS, as `odds` and `roll` take them. The flags come from the situation's fields."""

import argparse
from collections.abc import Callable
from typing import Any

from crusade_manager.app.library.reading import editions_at
from crusade_manager.core.catalogue import Catalogue
from crusade_manager.core.errors import Refusal, at
from crusade_manager.core.fields import Field, Value, checked, whole_number
from crusade_manager.core.names import keys_of, unknown
from crusade_manager.core.series import MOST_TIMES, Series
from crusade_manager.core.situations import CombatRules, Situation
from crusade_manager.games import GAMES, game_named

AddOptions = Callable[[argparse.ArgumentParser], None]
_FIELD = "field:"


def add_action(parser: argparse.ArgumentParser) -> None:
    """Add GAME and ACTION. The flags are parsed later, since they depend on those two."""
    parser.usage = "%(prog)s GAME ACTION [FLAGS]"
    parser.epilog = "GAME --help lists a game's actions, and GAME ACTION --help an action's flags."
    parser.set_defaults(prog=parser.prog)
    parser.add_argument("game", metavar="GAME", help=", ".join(GAMES))
    parser.add_argument(
        "words", metavar="ACTION", nargs=argparse.REMAINDER, help="such as shoot, with its flags"
    ).required = False


def read_series(args: argparse.Namespace, add_options: AddOptions) -> Series:
    """The attacks that the words describe. The command's own options among them go into `args`."""
    game = game_named(args.game)
    rules = game.combat()
    if not args.words or args.words[0].startswith("-"):
        if {"-h", "--help"} & set(args.words):
            print(f"usage: {args.prog} {game.id} ACTION [FLAGS]\n\n{_actions(rules)}")
            raise SystemExit(0)
        raise Refusal(f"name an action after the game.\n{_actions(rules)}")
    with at(game.id):
        situation = rules.situation(args.words[0])
    parser = _parser(f"{args.prog} {game.id} {situation.id}", situation)
    repeats = f"so many in a row on one target, whose state carries over (1 to {MOST_TIMES})"
    shown = repeats if situation.id in rules.carry_over else argparse.SUPPRESS
    parser.add_argument("--times", metavar="N", default="1", help=shown)
    add_options(parser)
    parser.parse_args(args.words[1:], args)
    catalogue = editions_at(args.library)[game.id].catalogue
    values = {}
    for field in situation.fields:
        typed = getattr(args, _FIELD + field.key)
        if typed is not None:
            with at(flag_of(field)):
                values[field.key] = _value(catalogue, field, typed)
    with at("--times"):
        times = whole_number(args.times, 1, MOST_TIMES)
    return Series(rules, situation, catalogue, values, times)


def flag_of(field: Field) -> str:
    """A field's flag: --target-speed for `target_speed`, and --from for `from_`."""
    return "--" + field.key.rstrip("_").replace("_", "-")


def _actions(rules: CombatRules) -> str:
    """The help text that lists a game's actions."""
    width = max(len(situation.id) for situation in rules.situations) + 2
    return "actions:\n" + "\n".join(f"  {s.id:<{width}}{s.help}" for s in rules.situations)


def _parser(prog: str, situation: Situation[Any]) -> argparse.ArgumentParser:
    """A parser with a flag for each of the situation's fields."""
    needed = " ".join(f"{flag_of(f)} {_placeholder(f)}" for f in situation.fields if f.required)
    parser = argparse.ArgumentParser(
        prog, f"%(prog)s {needed} [FLAGS]", situation.help, allow_abbrev=False
    )
    titles = dict.fromkeys(field.about.group for field in situation.fields)
    groups = {title: parser.add_argument_group(title.lower() or "flags") for title in titles}
    for field in situation.fields:
        how: dict[str, Any] = {"metavar": _placeholder(field), "required": field.required}
        if field.shape == "flag":
            how = {"action": argparse.BooleanOptionalAction if field.default else "store_true"}
        elif field.shape in ("choices", "texts"):
            how["action"] = "append"
        how["help"] = argparse.SUPPRESS if field.key in situation.unused else _help(field)
        groups[field.about.group].add_argument(
            flag_of(field), dest=_FIELD + field.key, default=None, **how
        )
    return parser


def _placeholder(field: Field) -> str:
    """What stands for a flag's value in the help."""
    if field.shape == "choice" and 0 < len(field.choices) <= 5:
        return "|".join(value for value, _ in field.choices)
    return {"number": "N", "text": "TEXT"}.get(field.shape, "NAME")


def _help(field: Field) -> str:
    about = field.about
    parts = [f"{about.label}.", about.help]
    if field.shape == "number":
        parts.append(f"From {about.low} to {about.high}.")
    if field.choices and "|" not in _placeholder(field):
        parts.append(f"From: {', '.join(value for value, _ in field.choices)}.")
    if field.shape in ("choices", "texts"):
        parts.append("May be repeated.")
    elif field.default and field.shape != "flag":
        parts.append(f"Default: {field.default}.")
    return " ".join(filter(None, parts)).replace("%", "%%")


def _value(catalogue: Catalogue, field: Field, typed: Any) -> Value:
    """What was typed for a flag, as its field's value. Names of entries become ids."""
    if field.shape == "choices":
        typed = [name for names in typed for name in names.split(",") if name.strip()]
    if not field.about.refers:
        return checked(field, typed)
    if field.shape == "choices":
        return tuple(_entry_id(catalogue, field, name) for name in typed)
    return _entry_id(catalogue, field, typed)


def _entry_id(catalogue: Catalogue, field: Field, name: str) -> str:
    """The id of the entry with this name, among those that the field may refer to."""
    entries = catalogue.of_kinds(field.about.refers)
    named = [(e.name, e) for e in entries] + [(s, e) for e in entries for s in (*e.aliases, e.id)]
    for key in keys_of(name):
        for spelling, entry in named:
            if key in keys_of(spelling):
                return entry.id
    noun = field.about.refers[0].replace("_", " ")
    raise Refusal(unknown(noun, name, {spelling: entry.name for spelling, entry in named}))
