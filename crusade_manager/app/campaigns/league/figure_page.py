"""The controller behind one figure's page."""

from pathlib import Path

from msgspec.structs import replace

from crusade_manager.app.campaigns.league import modelling
from crusade_manager.app.campaigns.league.controller import LeagueController
from crusade_manager.app.miniatures import photos
from crusade_manager.app.miniatures import store as miniatures
from crusade_manager.app.workspace import digest_of
from crusade_manager.core.errors import Refusal
from crusade_manager.core.lists import change_unit
from crusade_manager.core.prices import PricedUnit
from crusade_manager.core.words import counted
from crusade_manager.league import experience, figure_history, outcomes, rosters
from crusade_manager.league.growth_facts import Outcome, StoryWritten


class FigureController:
    """One figure of an open league, as it stands now. Make a new one after each change."""

    def __init__(self, league: LeagueController, side_id: int, key: int) -> None:
        self.league, self.context = league, league.context
        self.side = league.league.side(side_id)
        self.figure = self.side.figure(key)
        self.games = figure_history.appearances(league.league, self.side, self.figure)
        self.miniature = miniatures.miniature_of(league.workspace, self.figure.enlisted.unit)

    @property
    def is_with_side(self) -> bool:
        return self.figure.key in self.side.living

    @property
    def priced(self) -> PricedUnit:
        """Its price, stats and gear, with its advances and scars."""
        army = rosters.with_its_leader(self.context, self.side, self.figure)
        return self.context.edition.price(army).units[army.position(self.figure.key)]

    @property
    def state(self) -> str:
        figure = self.figure
        state = rosters.state_in_words(self.context.league, self.side, self.figure)
        return f"{state}: {figure.epitaph}" if figure.status == "dead" else state

    @property
    def record(self) -> str:
        """Its games, kills, wounds and counters, on one line."""
        figure = self.figure
        tally = ((figure.games, "game"), (figure.kills, "kill"), (figure.wounds, "wound"))
        counters = (f"{name} {amount}" for name, amount in self.context.career(figure).counters)
        return " · ".join((*(counted(*each) for each in tally), *counters))

    @property
    def has_experience(self) -> bool:
        return experience.earns(self.context.league, self.figure)

    @property
    def progress(self) -> tuple[int, int]:
        """The experience that it has toward its next advance, and all that this takes."""
        target = experience.next_advance_at(self.context.league, self.figure)
        return (min(self.figure.xp, target), target) if target and self.is_with_side else (0, 0)

    @property
    def can_advance(self) -> bool:
        return self.is_with_side and bool(experience.advances_due(self.context.league, self.figure))

    @property
    def victims(self) -> str:
        return figure_history.tally([name for game in self.games for name in game.victims])

    @property
    def felled_by(self) -> str:
        return figure_history.tally([game.felled_by for game in self.games if game.felled_by])

    @property
    def unmodelled(self) -> list[modelling.VisibleChange]:
        """What it has gained that its miniature does not show yet."""
        changes = modelling.changes_of(self.league.campaign, self.side, self.figure)
        linked = self.miniature if self.is_with_side else None
        return modelling.unmodelled(linked, changes) if linked else []

    def can_mend(self, mark: Outcome) -> bool:
        here = self.is_with_side and not self.figure.captor
        return here and mark in outcomes.mendable(self.figure)

    def mending(self, scar: Outcome) -> list[str]:
        """What Bionics in place of this scar would change. Refuses if the side cannot pay."""
        outcome = outcomes.mend(self.context, self.side, self.figure, scar).outcome
        return outcomes.previewed_changes(self.context, self.side, outcome)

    def mend(self, scar: Outcome) -> None:
        fact = outcomes.mend(self.context, self.side, self.figure, scar)
        self.league.add(f"Bionics for {self.figure.name}", fact)

    def write_story(self, text: str) -> None:
        figure, text = self.figure, text.strip()
        if text != figure.story:
            fact = StoryWritten(side=self.side.id, figure=figure.key, name=figure.name, text=text)
            self.league.add(f"The story of {figure.name}", fact)

    def shelf(self) -> dict[str, str]:
        """The name of each miniature that could stand for it, by id, those of its type first."""
        game, own = self.context.options.game, self.figure.enlisted.unit
        found = []
        for key, miniature in miniatures.shelf(self.league.workspace).items():
            counts_as = miniature.counts_as.get(game)
            if counts_as or not miniature.counts_as or key == own.miniature:
                alike = counts_as is not None and counts_as.model.type == own.type
                found.append((not alike, key, miniature.name or "Unnamed"))
        return {key: name for _, key, name in sorted(found, key=lambda each: each[0])}

    def link(self, miniature_id: str) -> None:
        """Have a miniature stand for it or, given none, no longer."""
        army = rosters.roster(self.context, self.side)
        army = change_unit(army, self.figure.key, miniature=miniature_id)
        if fact := rosters.roster_change(self.context, self.side, army):
            verb = "Link" if miniature_id else "Unlink"
            self.league.add(f"{verb} the miniature of {self.figure.name}", fact)

    def give_photo(self, path: Path) -> None:
        """Put a figure that has no miniature on the shelf, with this photo, and link the two."""
        if not self.is_with_side:
            raise Refusal(f"{self.figure.name} has left its side, and has no miniature")
        photo, army = photos.read_photo(path), rosters.roster(self.context, self.side)
        new = miniatures.from_unit(self.context.edition, army, self.figure.enlisted.unit)
        label, new = f"Add {new.name} to the shelf", replace(new, photo=digest_of(photo))
        self.link(*miniatures.add_miniatures(self.league.workspace, label, [new], [photo]))
