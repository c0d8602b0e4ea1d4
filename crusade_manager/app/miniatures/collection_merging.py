"""Telling which rows of a spreadsheet are on the shelf already, so that none comes in twice."""

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import product
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from crusade_manager.app.miniatures.game_shelf import figures_in, usual_unit
from crusade_manager.app.miniatures.store import MINIATURE, miniature_document, shelf
from crusade_manager.app.workspace import Document, Workspace
from crusade_manager.core.fields import MAX_TEXT
from crusade_manager.core.miniatures import STAGES, Miniature, with_model, with_stage
from crusade_manager.core.names import keys_of
from crusade_manager.exchange.collection.rows import CollectionRow

Outcome = Literal["new", "changed", "same", "emptied"]
"""A record is emptied when its miniatures have all moved on to the stages of other records."""
_ID = re.compile("[0-9a-f]{32}")


class Arrival(Struct, frozen=True):
    """What importing one row would do."""

    row: CollectionRow
    key: str
    """The id that it has or is to have on the shelf, or "" for any new one."""
    miniature: Miniature
    """As it is to be."""
    before: Miniature | None
    outcome: Outcome
    doubts: tuple[str, ...]

    @property
    def document(self) -> Document:
        document = miniature_document(self.miniature, self.key)
        return replace(document, binned=self.outcome == "emptied")


def arrivals_of(workspace: Workspace, rows: Sequence[CollectionRow]) -> list[Arrival]:
    """Each row as a new miniature, or as the one on the shelf that it brings up to date."""
    owned, binned = shelf(workspace), shelf(workspace, binned=True)
    keys = _matched(rows, owned, binned)
    taken, arrivals = set(keys.values()), []
    for number, row in enumerate(rows):
        doubts = (*row.doubts, *_squad_doubts(workspace, row))
        outcome: Outcome = "new"
        if key := keys.get(number, ""):
            before = owned.get(key)
            miniature = _updated(before or binned[key], row)
            if before:
                outcome = "same" if miniature == before else "changed"
            else:
                doubts += ("It is in the bin, and comes back to the shelf.",)
        else:
            notes = _with_lines(row.miniature.notes, row.unmatched)
            before, miniature = None, replace(row.miniature, notes=notes)
            if row.lacks_gear:
                miniature = _with_usual_gear(workspace, miniature)
            # A miniature keeps its id in another library, where its lists then find it.
            is_free = row.shelf_id not in taken and not workspace.document(MINIATURE, row.shelf_id)
            key = row.shelf_id if is_free and _ID.fullmatch(row.shelf_id) else ""
            taken.add(key)
        arrivals.append(Arrival(row, key, miniature, before, outcome, doubts))
    return [*arrivals, *_emptied(arrivals, owned)]


def not_yet_owned(workspace: Workspace, typed: Iterable[Miniature]) -> list[Miniature]:
    """Those of these that the shelf does not have already, in just the same number."""
    rows = [CollectionRow(miniature=each, stated=frozenset(["count"])) for each in typed]
    arrivals = arrivals_of(workspace, rows)[: len(rows)]
    return [each.row.miniature for each in arrivals if each.outcome != "same"]


def _with_usual_gear(workspace: Workspace, miniature: Miniature) -> Miniature:
    edition, counts_as = workspace.editions[miniature.game], miniature.counts_as[miniature.game]
    catalogue = counts_as.catalogue(edition)
    gear = usual_unit(edition, catalogue, counts_as.model.type).gear
    return with_model(miniature, edition, catalogue, replace(counts_as.model, gear=gear))


def _squad_doubts(workspace: Workspace, row: CollectionRow) -> Iterator[str]:
    """A warning where a typed count is of whole squads, since it may have been meant for models."""
    typed = row.miniature
    if typed.model and typed.count > 1 and not row.shelf_id:
        figures = figures_in(workspace.editions[typed.game], typed.counts_as[typed.game])
        if figures > 1:
            yield f"Took the count as {typed.count} whole squads, of {figures} models each."


def _emptied(arrivals: Sequence[Arrival], owned: Mapping[str, Miniature]) -> Iterator[Arrival]:
    """The records that typed rows have taken over: the sheet has just as many, in fewer records.

    So when 8 painted and 12 unpainted become 20 painted, the shelf has 20 and not 32.
    """
    rows = {_kit(a.miniature): a.row for a in arrivals if a.before and not a.row.shelf_id}
    surplus: Counter[Hashable] = Counter()
    for miniature in owned.values():
        surplus[_kit(miniature)] += miniature.count
    for arrival in arrivals:
        surplus[_kit(arrival.miniature)] -= arrival.miniature.count
    taken = {arrival.key for arrival in arrivals}
    for key, miniature in owned.items():
        kit = _kit(miniature)
        if key not in taken and kit in rows and not surplus[kit]:
            group = f"{miniature.count} {STAGES[miniature.stage].lower()}"
            doubt = f"It now counts the {group} on the shelf, so their record goes to the bin."
            yield Arrival(rows[kit], key, miniature, miniature, "emptied", (doubt,))


def _matched(
    rows: Sequence[CollectionRow], owned: Mapping[str, Miniature], binned: Mapping[str, Miniature]
) -> dict[int, str]:
    """The id of each row's miniature, by the row's place. No two rows have the same one.

    The surest matches are made first, so that a copied row cannot take its original's miniature.
    """
    keys: dict[int, str] = {}
    free = {**owned, **binned}
    for same_name in (True, False):
        for number, row in enumerate(rows):
            found = free.get(row.shelf_id)
            if found and number not in keys and (found.name == row.miniature.name or not same_name):
                keys[number] = row.shelf_id
                del free[row.shelf_id]

    for with_kit, details in product((True, False), (3, 2, 1, 0)):
        likeness = partial(_likeness, with_kit, details)
        alike: dict[Hashable, list[str]] = {}
        for key in sorted(free.keys() & owned.keys()):
            alike.setdefault(likeness(free[key]), []).append(key)
        for number, row in enumerate(rows):
            group = [] if number in keys else alike.get(likeness(row.miniature), [])
            if key := next((k for k in group if _may_be_the_same(free[k], row.miniature)), ""):
                keys[number] = key
                group.remove(key)
                del free[key]
    return keys


def _likeness(with_kit: bool, details: int, miniature: Miniature) -> Hashable:
    """What a row without an id may share with its miniature: its kit or name, and some details."""
    name = _kit(miniature) if with_kit else keys_of(miniature.name)[0]
    return name, *(miniature.stage, miniature.count, miniature.notes)[:details]


def _kit(miniature: Miniature) -> tuple[Hashable, ...]:
    """What a row and a miniature share if they are plainly the same: name, type and gear."""
    name, model = keys_of(miniature.name)[0], miniature.model
    return (name, miniature.game, model.type, *sorted(model.gear)) if model else (name,)


def _may_be_the_same(owned: Miniature, typed: Miniature) -> bool:
    """Whether two of one name can be one miniature, since no game has them as different things."""
    if typed.model is None:
        return True
    known = owned.counts_as.get(typed.game)
    if known is None:
        return owned.count == typed.count or not owned.counts_as
    gear = typed.model.gear
    return known.model.type == typed.model.type and (
        not gear or sorted(gear) == sorted(known.model.gear)
    )


def _updated(owned: Miniature, row: CollectionRow) -> Miniature:
    """A miniature with what its row says. It keeps its photo, and all that the row is silent on."""
    typed, is_exact = row.miniature, bool(row.shelf_id)
    types = {game: each for game, each in owned.counts_as.items() if game not in row.cleared}
    for game, counts_as in typed.counts_as.items():
        if game not in types or (is_exact and types[game].model != counts_as.model):
            types[game] = counts_as
    game = typed.game if typed.game and (is_exact or not owned.counts_as) else owned.game
    first = types.pop(game, None)
    notes = (
        typed.notes if is_exact and "notes" in row.stated else _with_lines(owned.notes, typed.notes)
    )
    updated = replace(
        owned,
        name=typed.name if is_exact and "name" in row.stated else owned.name,
        count=typed.count if "count" in row.stated else owned.count,
        notes=_with_lines(notes, row.unmatched),
        game=game,
        model=first and first.model,
        own=first.own if first else {},
        other_games=types,
    )
    return with_stage(updated, typed.stage) if "stage" in row.stated else updated


def _with_lines(notes: str, more: str) -> str:
    """Notes with more below them, unless they have it already."""
    return notes if more in notes else "\n".join(filter(None, (notes, more)))[:MAX_TEXT]
