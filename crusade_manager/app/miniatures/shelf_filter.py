"""Which miniatures the shelf shows, and how far their painting has come."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache

from msgspec import Struct

from crusade_manager.app.browser import searchable
from crusade_manager.app.miniatures.game_shelf import caption
from crusade_manager.core.editions import Editions
from crusade_manager.core.miniatures import PAINTED, STAGES, Miniature, Stage
from crusade_manager.core.names import words_of

STAGE_FILTERS: dict[tuple[Stage, ...], str] = {
    (): "Any stage",
    tuple(stage for stage in STAGES if stage not in PAINTED): "Still to paint",
    PAINTED: "Painted or better",
    **{(stage,): name for stage, name in STAGES.items()},
}
_searchable = lru_cache(maxsize=16_384)(searchable)


class ShelfFilter(Struct, frozen=True):
    """What the player has asked to see. An empty value lets every miniature through."""

    search: str = ""
    game: str = ""
    stages: tuple[Stage, ...] = ()


def filtered(
    editions: Editions, shelf: Mapping[str, Miniature], wanted: ShelfFilter, keep: Iterable[str]
) -> dict[str, Miniature]:
    """The miniatures that match, and those with the ids in `keep`. A search covers every game."""
    words, kept = words_of(wanted.search), set(keep)

    def matches(miniature: Miniature) -> bool:
        if wanted.game and wanted.game not in (miniature.counts_as or [miniature.game]):
            return False
        if wanted.stages and miniature.stage not in wanted.stages:
            return False
        if not words:
            return True
        gear = (caption(editions, miniature, game) for game in miniature.counts_as)
        haystack = _searchable(miniature.name, *gear, miniature.notes)
        return all(word in haystack for word in words)

    return {key: miniature for key, miniature in shelf.items() if key in kept or matches(miniature)}


def tally(shelf: Mapping[str, Miniature]) -> tuple[str, str]:
    """How many are owned and painted, and a line for each stage. Both are empty for none."""
    counts: Counter[Stage] = Counter()
    for miniature in shelf.values():
        counts[miniature.stage] += miniature.count
    if not counts:
        return "", ""
    painted = sum(counts[stage] for stage in PAINTED)
    lines = (f"{name}: {counts[stage]:,}" for stage, name in STAGES.items())
    return f"{counts.total():,} in all, {painted:,} painted", "\n".join(lines)
