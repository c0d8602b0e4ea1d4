"""A list as a post for people: the wording that an import needs, and the reading of it.

A post is typed text under a title and one line that gives the game, the faction and the points.
That line also tells its markup, so that escapes are undone exactly.
"""

import re
from collections.abc import Iterator
from itertools import pairwise

from msgspec.structs import replace

from crusade_manager.core.catalogue import Catalogue
from crusade_manager.core.editions import Editions
from crusade_manager.core.lists import ArmyList, Unit
from crusade_manager.core.posts import DETAIL, TAG_BREAKER, Markup
from crusade_manager.core.prices import PricedUnit
from crusade_manager.core.sheets import Card, Paragraph
from crusade_manager.exchange.files import check_length
from crusade_manager.exchange.naming import QUOTED, quoted_if_odd, spelling
from crusade_manager.exchange.own_files.list_file import UNTITLED, item_names_table
from crusade_manager.exchange.readings import ImportSource
from crusade_manager.exchange.text.export_wording import options_text, unit_values, value_lines
from crusade_manager.exchange.text.forum_text import unit_words
from crusade_manager.exchange.text.item_names import PAIR, pair_text, pairs_text
from crusade_manager.exchange.text.labelled_values import LIST_LABELS, UNIT_LABELS
from crusade_manager.exchange.text.notes import note_text, read_note
from crusade_manager.exchange.text.typed_lines import TypedLine, lines_of, without_invisibles
from crusade_manager.exchange.text.typed_text import lines_source
from crusade_manager.exchange.toml_text import toml_value

RULES = "Rules in this list"
OWN_ENTRIES = "Home-made entries, for importing"
_MARKS: dict[Markup, tuple[str, str]] = {
    "plain": ("", ""),
    "markdown": ("*", "*"),
    "bbcode": ("[i]", "[/i]"),
}
_ABOUT = re.compile(
    rf"(?P<game>[^·]+) · (?P<faction>{QUOTED}|[^·]+?)(?: · (?P<options>.+))?"
    r" · (?P<points>-?\d+ / \d+) points"
)
_LINE_END = re.compile(r"\r\n?|[\n\u2028\u2029]")
_NAME = re.compile(r'^([^“":]*)“([^“”„]*)”')
_PRICE = re.compile(r" – (\d+ pts(?: each)?)(?:, \d+ in all)?$")
_GEAR = re.compile(rf'((?:[^"“:]|{QUOTED}|“[^“”]*”)*+:)(.*)')
_LONGEST_PREFACE = 30
"""A post may follow this many lines of conversation."""


def post_title(army: ArmyList) -> str:
    name = army.name or UNTITLED
    return note_text(name) if name.isprintable() else toml_value(name)


def post_subtitle(army: ArmyList, game: str, catalogue: Catalogue) -> str:
    """The game, the faction and the options of a list that has been through `for_export`."""
    name = spelling(catalogue, army.faction, "faction")
    faction = toml_value(name) if "·" in name or '"' in name else quoted_if_odd(name)
    return " · ".join(filter(None, (game, faction, options_text(army, catalogue))))


def post_card(unit: Unit, price: PricedUnit, army: ArmyList, catalogue: Catalogue) -> Card:
    """A unit's line as a card's title, subtitle and corner, with its labelled values below."""
    cost = f"{price.each} pts{' each' if unit.count > 1 else ''}" if price.each >= 0 else ""
    marked = replace(unit, leader=unit.leader or price.leads)
    names = item_names_table(unit, catalogue)
    pairs = {real: pair for real, own in names.items() if (pair := pair_text(real, own))}
    troop, name, rest = unit_words(marked, cost and f" @ {cost}", catalogue, pairs)
    if cost and unit.count > 1:
        cost += f", {price.total} in all"
    curly = f" “{unit.name}”"
    if name and unit.name.isprintable() and _NAME.fullmatch(troop + curly):
        name = curly
    values = unit_values(replace(unit, miniature=""), army, catalogue)
    values["Profile"] = values["Profile"][2:-2]  # No braces.
    left = {
        real: own for real, own in names.items() if real not in pairs or pairs[real] not in rest
    }
    values["Item names"] = pairs_text(left)
    lines = tuple(map(Paragraph, value_lines(values, unit.notes)))
    return Card(title=troop + name, subtitle=rest.strip(), corner=cost, blocks=lines, unit=unit.key)


def post_source(text: str, editions: Editions, untitled: str) -> ImportSource | None:
    """The list in a post that the app wrote, or None if the text is no such post."""
    lines = _LINE_END.split(text, _LONGEST_PREFACE)[:_LONGEST_PREFACE]
    games = {game.name for game in editions.games.values()}
    filled = [number for number, line in enumerate(lines) if line.strip()]
    for title, below in pairwise(filled):
        line = lines[below].strip()
        for markup, (start, end) in _MARKS.items():
            words = _unmarked(line.removeprefix(start).removesuffix(end), markup)
            about = _ABOUT.fullmatch(words) if line.startswith(start) else None
            if about and about["game"] in games:
                check_length(text)
                return lines_source([*_read(text, markup, title, below, about)], editions, untitled)
    return None


def _read(
    text: str, markup: Markup, title: int, below: int, about: re.Match[str]
) -> Iterator[TypedLine]:
    """A post's lines, given the positions of its title and of the line that says `about`."""
    lines = [_unmarked(line, markup) for line in _LINE_END.split(text)]
    name = toml_value(read_note(lines[title]))
    yield TypedLine(place=f"line {title + 1}", label="name", text=name)
    for label, value in about.groupdict().items():
        own = label in ("faction", "options")
        yield TypedLine(place=f"line {below + 1}", label=label, text=value or "", may_be_own=own)
    lines[title] = lines[below] = ""
    names = {}
    for number, line in enumerate(lines):
        lines[number], names[f"line {number + 1}"] = _without_item_names(line)
    for typed in lines_of("\n".join(map(_as_typed, lines))):
        yield typed
        if pairs := names.pop(typed.place, ""):
            yield TypedLine(place=typed.place, label="item names", text=pairs)


def _without_item_names(line: str) -> tuple[str, str]:
    """A unit's line with only its items' real names, and the pairs that it had."""
    parts, pairs = _GEAR.fullmatch(line.lstrip()), []
    if parts is None or parts[1][:-1].lower() in LIST_LABELS | UNIT_LABELS:
        return line, ""

    def real_name(found: re.Match[str]) -> str:
        if not found["real"]:
            return found[0]
        pairs.append(found[0])
        return found["real"]

    gear = re.sub(f"{QUOTED}|{PAIR}", real_name, parts[2])
    return parts[1] + gear if pairs else line, ", ".join(pairs)


def _unmarked(line: str, markup: Markup) -> str:
    """A line without the markup and the escapes that a post has."""
    if markup == "markdown":
        line = re.sub(r"\\([!-/:-@\[-`{-~])|\*\*|^## ", lambda found: found[1] or "", line)
    elif markup == "bbcode":
        line = re.sub(r"\[/?b]", "", line).replace("[" + TAG_BREAKER, "[")
    return without_invisibles(line).rstrip()


def _as_typed(line: str) -> str:
    """A line as typed text has it, or "" if it holds nothing to import."""
    if line.lstrip(" >").startswith(DETAIL) or line.strip() in (RULES, OWN_ENTRIES):
        return ""
    if re.match(r"\s*[A-Z][a-z]+(?: [a-z]+)?:", line):
        return line
    # Straight quotes keep a name from being read as markup.
    line = _NAME.sub(lambda found: found[1] + toml_value(found[2]), line)
    return _PRICE.sub(r" @ \1", re.sub("^• ", "- ", line))
