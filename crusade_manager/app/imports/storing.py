"""Storing what the reviews of an import hold, as one step."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from crusade_manager.app.imports.review import ReviewController, remember_fixes
from crusade_manager.app.imports.roster_shelving import roster_miniatures
from crusade_manager.app.lists.store import list_document, unused_name
from crusade_manager.app.miniatures.collection_merging import not_yet_owned
from crusade_manager.app.miniatures.roster_suggestions import ShelvedRoster
from crusade_manager.app.miniatures.store import from_unit, miniature_document, shelf
from crusade_manager.app.workspace import Workspace, new_id
from crusade_manager.core.lists import MAX_COUNT
from crusade_manager.core.miniatures import Miniature, with_counts_as
from crusade_manager.core.words import counted, listed
from crusade_manager.exchange.review.drafts import refuse_unresolved


class Imported(Struct):
    """What an import has brought in."""

    lists: list[str] = []
    """Their ids."""
    miniatures: dict[str, Miniature] = {}
    """By their ids."""
    owned_already: int = 0
    """How many of the rosters' miniatures were left out, as the shelf has them."""
    retyped: dict[str, Miniature] = {}
    """Those of them that had no type in the roster's game, and now have, by their ids."""
    build_from: ShelvedRoster | None = None
    """The roster from which the player wants a list next."""

    @property
    def message(self) -> str:
        """One or two sentences on what came in, and what did not."""
        models = sum(miniature.count for miniature in self.miniatures.values())
        amounts = ((len(self.lists), "list"), (models, "miniature"))
        imported = listed(counted(n, noun) for n, noun in amounts if n)
        if not imported:
            return "They are all on the shelf already."
        if self.owned_already:
            return f"Imported {imported}. The shelf had the other {self.owned_already} already."
        return f"Imported {imported}."


def bring_in(workspace: Workspace, reviews: Sequence[ReviewController]) -> Imported:
    """Store what the reviews hold as one undoable step, and remember their fixes.

    Refuses a review that has an unknown name.
    """
    imported, documents = Imported(), []
    for review in reviews:
        refuse_unresolved(review.draft, review.editions)
        if not review.choices.as_miniatures:
            name = unused_name(workspace, review.name or review.draft.army.name)
            documents.append(list_document(workspace, replace(review.draft.army, name=name)))
            imported.lists.append(documents[-1].id)
        elif review.is_roster:
            _add_roster(workspace, review, imported)
        else:
            typed = not_yet_owned(workspace, _typed_miniatures(review))
            imported.miniatures |= {new_id(): miniature for miniature in typed}
    written = imported.miniatures | imported.retyped
    documents += (miniature_document(miniature, key) for key, miniature in written.items())
    first = reviews[0].name or reviews[0].draft.army.name
    what = first if len(reviews) == 1 else counted(len(reviews), "file")
    workspace.commit(f"Import {what}", documents)
    remember_fixes(workspace, reviews)
    return imported


def _typed_miniatures(review: ReviewController) -> list[Miniature]:
    army, painted = review.draft.army, review.draft.painted
    edition = review.editions[army.game]
    return [
        replace(from_unit(edition, army, unit), notes=unit.notes, painted=unit.key in painted)
        for unit in army.every_unit
    ]


def _add_alike(imported: Imported, miniature: Miniature) -> str:
    """Add miniatures to an imported record that is just like them, or a new one. Gives its id."""
    for key, other in imported.miniatures.items():
        count = other.count + miniature.count
        if (
            other.in_roster == miniature.in_roster
            and count <= MAX_COUNT
            and replace(other, count=miniature.count) == miniature
        ):
            imported.miniatures[key] = replace(other, count=count)
            return key
    key = new_id()
    imported.miniatures[key] = miniature
    return key


def _add_roster(workspace: Workspace, review: ReviewController, imported: Imported) -> None:
    """Add to `imported` those of a roster's miniatures that neither it nor the shelf has."""
    army = review.draft.army
    owned = {} if review.adds_again else shelf(workspace) | imported.miniatures
    stands_in: dict[str, bool] = {}
    for unit in roster_miniatures(review.draft, review.editions[army.game], owned):
        keys = list(unit.owned)
        if unit.missing:
            keys.append(_add_alike(imported, replace(unit.miniature, count=unit.missing)))
        for key in unit.owned:
            if army.game not in owned[key].counts_as:
                counts_as = unit.miniature.counts_as[army.game]
                imported.retyped[key] = with_counts_as(owned[key], army.game, counts_as)
        imported.owned_already += sum(unit.owned.values())
        stands_in |= dict.fromkeys(keys, unit.stands_in)
    if review.builds_list:
        imported.build_from = ShelvedRoster(
            name=review.name or army.name,
            game=army.game,
            faction=army.faction,
            miniatures=frozenset(stands_in),
            stand_ins=frozenset(key for key in stands_in if stands_in[key]),
        )
