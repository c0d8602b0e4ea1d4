"""Finding something to add by what a player types, such as "3 stormtroopers"."""

from collections.abc import Sequence

from msgspec import Struct

from crusade_manager.core.lists import MAX_COUNT
from crusade_manager.core.names import (
    is_misspelling,
    matches_search,
    names_match,
    nearest,
    starts_words,
)
from crusade_manager.core.options import Offer

_MOST_NEAR = 3


class FoundOffers(Struct, frozen=True):
    """What a search finds, as positions among the offers, with the likeliest first."""

    numbers: list[int]
    name: str = ""
    """What was typed, without its count."""
    count: int = 1
    is_guess: bool = False
    """Nothing matches, and these have the nearest names."""

    def meant(self, offers: Sequence[Offer]) -> int | None:
        """The one that Enter adds: the first, unless it is a guess at more than a misspelling."""
        if not (self.name and self.numbers):
            return None
        first = self.numbers[0]
        return first if not self.is_guess or is_misspelling(self.name, offers[first].name) else None


def find_offers(offers: Sequence[Offer], typed: str) -> FoundOffers:
    """The offers that a search means. A number that is part of a name is no count."""
    name, count = typed.strip(), 1
    if not name:
        return FoundOffers(sorted(range(len(offers)), key=lambda n: bool(offers[n].barred)))
    if not any(matches_search(name, [offer.name]) for offer in offers):
        name, count = _counted(name)
    ranked = []
    for number, offer in enumerate(offers):
        if (distance := match_rank(name, offer)) is not None:
            ranked.append((bool(offer.barred), distance, bool(offer.loadout), number))
    if ranked:
        return FoundOffers([rank[-1] for rank in sorted(ranked)], name, count)
    allowed = ((offer.name, str(n)) for n, offer in enumerate(offers) if not offer.barred)
    return FoundOffers([*map(int, nearest(name, allowed)[:_MOST_NEAR])], name, count, True)


def match_rank(name: str, offer: Offer) -> int | None:
    """How well a name finds an offer, with 0 the best. None if it does not."""
    if names_match(name, offer.name):
        return 0
    is_alias = any(names_match(name, alias) for alias in offer.aliases)
    if is_alias or matches_search(name, (offer.name, offer.section)):
        return 1
    return 2 if any(starts_words(name, alias) for alias in offer.aliases) else None


def _counted(typed: str) -> tuple[str, int]:
    """The name and the count in "3 Guards", "3x Guards" or "three Guards"."""
    from crusade_manager.exchange.text.phrases import leading_count

    first, *rest = typed.split()
    number = first.rstrip("xX×")
    count, words = leading_count([number if number.isdigit() else first, *rest])
    if not count or not words:
        return typed, 1
    if words[0] in ("x", "X", "×") and words[1:]:
        del words[0]
    return " ".join(words), min(count, MAX_COUNT)
