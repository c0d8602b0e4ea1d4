"""What the library shows and searches of a list, worked out with today's packs."""

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct

from crusade_manager.app.browser import searchable
from crusade_manager.app.lists.store import SavedList
from crusade_manager.core.bench import priced_bench
from crusade_manager.core.prices import PricedList
from crusade_manager.core.words import listed_briefly

_COUNT = re.compile(r"^\d+ × ")
_MOST_HOLDERS = 3


class Term(Struct, frozen=True, gc=False):
    """A name in a list that a search can find."""

    name: str
    holder: str = ""
    """The unit that has it or is of this type, unless it belongs to the whole list."""


class ListOverview(Struct, frozen=True):
    """A list's total, faction and problems, and the names of all that is in it."""

    total: int
    faction: str
    problems: tuple[str, ...]
    terms: tuple[Term, ...]
    text: str
    """The terms' names as a search reads them, each on a line."""
    aliases: dict[str, str]
    """The name of each entry in the list, by its other names. All are as a search reads them."""

    def meant(self, words: list[str]) -> list[str]:
        """A search's words or, if they are an entry's other name in full, its proper name."""
        proper = self.aliases.get("".join(words))
        return [proper] if proper and not on_one_line(words, self.text) else words

    def found(self, words: Sequence[str]) -> str:
        """The terms that a search matches, with who has them: "Bolter (Anna and Boris)".

        Those that have all of the words are preferred to those that have one.
        """
        matches = all if on_one_line(words, self.text) else any
        holders: dict[str, list[str]] = {}
        for term in self.terms:
            if matches(word in searchable(term.name) for word in words):
                holders.setdefault(term.name, []).extend([term.holder] if term.holder else [])
        return ", ".join(
            f"{name} ({listed_briefly(names, _MOST_HOLDERS)})" if names else name
            for name, names in holders.items()
        )


def overview_of(saved: SavedList) -> ListOverview:
    priced, catalogue = saved.price(), saved.catalogue
    terms = tuple(term for term in dict.fromkeys(_terms(saved, priced)) if term.name)
    entries = (catalogue[entry] for entry in set(saved.army.named_ids()))
    return ListOverview(
        priced.total,
        catalogue[saved.army.faction].name,
        tuple(problem.message for problem in priced.problems),
        terms,
        "\n".join({searchable(term.name) for term in terms}),
        {searchable(alias): searchable(e.name) for e in entries for alias in e.aliases},
    )


def on_one_line(words: Sequence[str], text: str) -> bool:
    """Whether one line of the text has all of the words."""
    return any(all(word in line for word in words) for line in text.split("\n"))


def _terms(saved: SavedList, priced: PricedList) -> Iterator[Term]:
    army, catalogue = saved.army, saved.catalogue
    prices = (*priced.units, *priced_bench(saved.edition, army))
    for unit, price in zip(army.every_unit, prices, strict=True):
        holder = f"{price.name}, benched" if army.is_benched(unit.key) else price.name
        yield Term(price.name)
        yield Term(price.type_name, "" if holder == price.type_name else holder)
        # The summary also has what comes with the type, which the unit does not name. That of a
        # unit whose models are not yet known is only a description.
        parts = (_COUNT.sub("", part) for part in price.summary.split(", ") if price.models)
        renamed = tuple(f"{name} (" for name in unit.item_names.values())
        names = (
            *(catalogue[entry].name for entry in unit.item_ids),
            *(part for part in parts if not part.startswith(renamed)),
            *unit.item_names.values(),
            *unit.named_members(),
            *price.models,
        )
        yield from (Term(name, holder) for name in names)
    yield from (Term(catalogue[option].name) for option in army.options)
