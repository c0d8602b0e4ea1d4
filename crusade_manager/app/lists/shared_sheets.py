"""The sheets from which a list's posts, picture and page are drawn. All start from its cards.

Benched units are on none of them.
"""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from crusade_manager.app.printing import Photos, list_sheets
from crusade_manager.core.career_sheet import mark_titles
from crusade_manager.core.editions import Edition, Editions
from crusade_manager.core.lists import ArmyList, Unit
from crusade_manager.core.posts import DETAIL
from crusade_manager.core.prices import PricedList
from crusade_manager.core.sheets import (
    Block,
    Boxes,
    Card,
    Cards,
    Cell,
    Definitions,
    Heading,
    Paragraph,
    Shaded,
    Sheet,
    Table,
    Text,
)
from crusade_manager.core.words import counted, first_problems, listed, times
from crusade_manager.exchange.naming import for_export
from crusade_manager.exchange.own_files.list_file import UNTITLED
from crusade_manager.exchange.text import posts
from crusade_manager.exchange.text.export_wording import custom_texts
from crusade_manager.exchange.text.notes import note_lines

_ESTIMATES = "No rulebook gives a value that is marked * or called an estimate."


def post_sheet(editions: Editions, army: ArmyList, full: bool, own_entries: bool) -> Sheet:
    """A line for each unit. A `full` post adds stats, weapons, notes and rules.

    With `own_entries` it ends with the player's entries, so that it imports without their packs.
    """
    edition = editions[army.game]
    army, catalogue = for_export(army.without_bench(), edition)
    if not full:
        army = army.without_notes()
    priced = edition.price(army)
    units = zip(army.units, priced.units, strict=True)
    cards = tuple(posts.post_card(unit, price, army, catalogue) for unit, price in units)
    if not full:
        cards = tuple(map(_with_marks, cards, army.units))
    body, rules = _detailed(cards, _cards_sheet(editions, army)) if full else ([Cards(cards)], [])
    remarks = [*_remarks(priced), *(["Some values are estimates."] if _estimated(priced) else [])]
    blocks = [
        *map(Paragraph, note_lines(army.notes)),
        *body,
        *(Paragraph(" ".join([DETAIL, *remark.split()])) for remark in remarks),
        *rules,
    ]
    if own_entries and army.carried:
        blocks.append(Heading(posts.OWN_ENTRIES))
        blocks += (Paragraph(f"Custom: {text}") for text in custom_texts(army))
    return Sheet(
        title=posts.post_title(army),
        subtitle=posts.post_subtitle(army, edition.game.name, catalogue),
        corner=_points(priced),
        blocks=tuple(blocks),
    )


def _with_marks(line: Card, unit: Unit) -> Card:
    """A unit's line with its advances and scars below it, since its price counts them."""
    if marks := mark_titles(unit.career):
        return replace(line, blocks=(Definitions((("Career", marks),)), *line.blocks))
    return line


def _detailed(lines: Sequence[Card], printed: Sheet) -> tuple[list[Block], list[Block]]:
    """The units' lines with the stats and tables of their printed cards; and the rules.

    A rule whose text differs from card to card stays with its card.
    """
    faces: dict[int, list[Card]] = {}
    for face in (card for b in printed.blocks if isinstance(b, Cards) for card in b.cards):
        faces.setdefault(face.unit, []).append(face)
    terms = dict.fromkeys(t for group in faces.values() for f in group for t in _terms(f.blocks))
    texts = Counter(term for term, _ in terms)

    def details(group: Sequence[Card]) -> tuple[Table | Definitions, ...]:
        words = tuple(dict.fromkeys(line for face in group for line in face.in_words))
        blocks = (block for face in group if not face.in_words for block in face.blocks)
        tables = dict.fromkeys(block for block in blocks if isinstance(block, Table))
        own = dict.fromkeys(term for face in group for term in _terms(face.blocks))
        shared = ", ".join(term for term, _ in own if texts[term] == 1)
        differing = tuple(term for term in own if texts[term[0]] > 1)
        return *map(_without_boxes, tables), Definitions(
            (*words, *differing, *([("Rules", shared)] if shared else []))
        )

    cards = []
    for line in lines:
        group = faces.get(line.unit, [])
        stats = group[0].stats if group else ()
        cards.append(replace(line, stats=stats, blocks=(*details(group), *line.blocks)))
    rules = tuple(sorted(term for term in terms if texts[term[0]] == 1))
    # A card that belongs to no unit, such as a brood's, is no line to import.
    loose = [
        block
        for face in faces.get(0, [])
        for block in (Heading(f"{DETAIL} {face.subtitle}: {face.title}"), *details([face]))
    ]
    heading: list[Block] = [Heading(posts.RULES), Definitions(rules)] if rules else []
    return [Cards(tuple(cards)), *loose], heading


def _terms(blocks: Sequence[Block]) -> Iterator[tuple[str, str]]:
    return (term for block in blocks if isinstance(block, Definitions) for term in block.terms)


def page_sheets(editions: Editions, army: ArmyList, photos: Photos | None) -> list[Sheet]:
    """A list's cards, with their boxes to tick, and then its game's quick reference."""
    reference = next(list_sheets(editions, [army], "reference", None))
    return [_titled(editions[army.game], army, _cards_sheet(editions, army, photos)), reference]


def picture_sheet(editions: Editions, army: ArmyList, photos: Photos | None) -> Sheet:
    """A list's cards to be seen at a glance: rules are only named, and there are no boxes."""
    printed = _cards_sheet(editions, army, photos)
    blocks = tuple(
        replace(block, cards=tuple(_at_a_glance(card, army) for card in block.cards))
        for block in printed.blocks
        if isinstance(block, Cards)
    )
    keys = (block for block in printed.blocks if isinstance(block, Definitions))
    return _titled(editions[army.game], army, replace(printed, blocks=(*blocks, *keys)))


def _at_a_glance(card: Card, army: ArmyList) -> Card:
    blocks: list[Paragraph | Table] = []
    for block in card.blocks:
        if isinstance(block, Definitions):
            blocks.append(Paragraph((Text(" · ".join(term for term, _ in block.terms), "quiet"),)))
        else:
            blocks.append(_without_boxes(block) if isinstance(block, Table) else block)
    # A footer has boxes, and the names of a group's members beside them.
    names = listed(army.unit(card.unit).named_members()) if card.footer and card.unit else ""
    footer = names and (Text("Members:", "quiet"), Text(names, "bold"))
    return replace(card, blocks=tuple(blocks), footer=footer)


def _without_boxes(table: Table) -> Table:
    """A table for reading and not for ticking. Boxes after a name become their number."""

    def words(boxes: Boxes, column: int, position: int) -> Text:
        if boxes.label:
            return Text(boxes.label if column else f"{boxes.label} {boxes.count}")
        if boxes.count == 1 or column or not position:
            return Text("")
        return Text(f"× {boxes.count}")

    def unboxed(cell: Cell | Shaded, column: int) -> Cell | Shaded:
        if not isinstance(cell, tuple):
            return cell
        return tuple(words(s, column, n) if isinstance(s, Boxes) else s for n, s in enumerate(cell))

    groups = (
        tuple(tuple(unboxed(cell, column) for column, cell in enumerate(row)) for row in group)
        for group in table.groups
    )
    return replace(table, groups=tuple(groups))


def _cards_sheet(editions: Editions, army: ArmyList, photos: Photos | None = None) -> Sheet:
    return next(list_sheets(editions, [army], "cards", photos))


def _titled(edition: Edition, army: ArmyList, cards: Sheet) -> Sheet:
    """The cards with all that is said of the whole list: its game, points, problems and notes."""
    catalogue, priced = edition.catalogue_for(army), edition.price(army)
    groups = edition.rules.list_form(catalogue, army).groups
    options = [option.name for group in groups for option in group.options if option.count]
    # One of a choice, such as a creed, is always named. A long run of the others is not.
    choices = [o.name for g in groups if g.pick == "one" for o in g.options if o.count]
    about = [
        edition.game.name,
        catalogue[army.faction].name,
        *(options if len(options) < 4 else choices),
    ]
    shown = {card.unit for b in cards.blocks if isinstance(b, Cards) for card in b.cards}
    cardless = (
        f"{times(price.count, price.name)}: {counted(price.total, 'point')}. {unit.notes}".strip()
        for unit, price in zip(army.units, priced.units, strict=True)
        if unit.key not in shown
    )
    above = filter(None, [army.notes, *_remarks(priced), *cardless])
    blocks = [*map(Paragraph, above), *cards.blocks]
    if _estimated(priced):
        blocks.append(Paragraph((Text(_ESTIMATES, "quiet"),)))
    return Sheet(
        title=army.name or UNTITLED,
        subtitle=" · ".join(about),
        corner=_points(priced),
        blocks=tuple(blocks),
    )


def _points(priced: PricedList) -> str:
    return f"{priced.total} / {priced.limit} points"


def _estimated(priced: PricedList) -> bool:
    return any(unit.estimate for unit in priced.units) or any(n.estimate for n in priced.lines)


def _remarks(priced: PricedList) -> Iterator[str]:
    """The prices that belong to no unit, and why the list is not legal."""
    yield from (f"{line.label}: {counted(line.points, 'point')}." for line in priced.lines)
    if messages := first_problems([problem.message for problem in priced.problems]):
        yield " ".join(["Not legal:", *messages])
