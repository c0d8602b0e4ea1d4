"""An organiser and players, each with a library of their own."""

from contextlib import contextmanager

from msgspec.structs import replace

from crusade_manager.app.campaigns import store, transfer
from crusade_manager.app.campaigns.club import copies, deliveries, outbox, sending
from crusade_manager.app.campaigns.club.inbox import InboxController
from crusade_manager.app.campaigns.league import recording
from crusade_manager.app.campaigns.league.controller import LeagueController
from crusade_manager.app.campaigns.league.figure_page import FigureController
from crusade_manager.app.campaigns.league.roster_editor import RosterEditor
from crusade_manager.app.workspace import Workspace
from crusade_manager.core.dice import Seeded
from crusade_manager.core.lists import add_unit
from crusade_manager.exchange.own_files.result_file import draft_from_table
from crusade_manager.league import results
from crusade_manager.league.growth_terms import RULE_SETS
from tests.league.club import sample_lists


class Member:
    """One library, and the league in it."""

    def __init__(self, folder, name):
        self.workspace = Workspace(folder / name / "library.sqlite")
        self.file, self.id = folder / f"{name}.crusade", ""

    @property
    def campaign(self):
        return store.open_campaign(self.workspace, self.id)

    @property
    def league(self):
        return self.campaign.state

    @property
    def controller(self):
        return LeagueController(self.workspace, self.campaign)

    @property
    def inbox(self):
        return InboxController(self.workspace, self.campaign)

    @property
    def waiting(self):
        return outbox.waiting(self.workspace, self.campaign)

    def names(self, side):
        return [figure.name for figure in self.league.side(side).living.values()]

    def figure(self, side, name):
        return next(figure for figure in self.league.side(side).figures if figure.name == name)

    def page(self, side, name):
        return FigureController(self.controller, side, self.figure(side, name).key)

    def edit(self, side, change):
        controller = self.controller
        editor = RosterEditor(controller, side)
        editor.edit(change(editor.army), "Edit")
        editor = RosterEditor(controller, side)
        try:
            editor.confirm()
        except Exception:
            editor.discard()
            raise

    def recruit(self, side, name):
        """One more like the side's cheapest figure."""
        like = min(self.league.side(side).figures, key=lambda figure: figure.enlisted.points)
        unit = replace(like.enlisted.unit.kit, name=name)
        self.edit(side, lambda army: add_unit(army, unit))

    def game(self, sides, seed=1, before=None, **about):
        """`sides` gives each side's losses, or its whole table of a result file, by its id."""
        context = recording.context_of(self.workspace, self.campaign, before)
        name = {side.id: side.name for side in context.league.sides.values()}
        tables = [
            {"name": name[side], **(told if isinstance(told, dict) else {"lost": told})}
            for side, told in sides.items()
        ]
        if about.get("winner"):
            about["winner"] = name[about["winner"]]
        draft = draft_from_table({"side": tables, **about}, context)
        return results.settle(context, draft, Seeded(seed))

    def play(self, sides, **about):
        game = self.game(sides, **about)
        self.controller.add(game.title, game)
        return self.campaign.journal.entries[-1].number

    def send(self):
        return sending.send_text(self.workspace, self.campaign).text

    def write_copy(self, path, side=0):
        copies.export_copy(self.workspace, self.campaign, path, side)
        return path

    def take(self, path):
        """Imports a copy, and gives the update if it was one."""
        checked = transfer.read_campaign(self.workspace, path)
        if old := copies.copy_to_update(self.workspace, checked):
            return copies.update_copy(self.workspace, old, checked)
        self.id = transfer.import_campaign(self.workspace, checked).id
        return None


class Members:
    """A league of three sides, with a first round paired. Sides 1 and 2 have players."""

    def __init__(self, folder, game="iten", rules="veterans"):
        self.organiser, self.ann, self.bob = (Member(folder, n) for n in ("org", "ann", "bob"))
        self.players = {1: self.ann, 2: self.bob}
        organiser, lists = self.organiser, [*sample_lists(game).values()]
        limit = max(army.limit for army in lists[:3]) + 100
        growth = RULE_SETS[rules].terms
        organiser.id = store.create(
            organiser.workspace, "Winter", game, limit, growth_terms=growth
        ).id
        for number, army in enumerate((lists * 2)[:3], 1):
            organiser.controller.join(replace(army, name=f"Side {number}"))
        organiser.controller.plan((1, 2))
        self.share()

    def update(self, side):
        player = self.players[side]
        return player.take(self.organiser.write_copy(player.file, side))

    def share(self):
        return [self.update(side) for side in self.players]

    def deliver(self, *players):
        """The inbox, once it has what these players send."""
        inbox = self.organiser.inbox
        for player in players:
            inbox.receive(deliveries.read_text(player.send()))
        return inbox

    def settle(self, *players):
        """Accepts all that they send, and checks that they had it as the organiser now does."""
        inbox = self.deliver(*players)
        accepted = inbox.accept_all()
        assert [item.problem for item in inbox.items()] == []
        self.share()
        for player in self.players.values():
            assert player.waiting == []
            assert player.campaign.journal.lines == self.organiser.campaign.journal.lines
        return accepted


@contextmanager
def club_in(folder, *args, **kwargs):
    members = Members(folder, *args, **kwargs)
    try:
        yield members
    finally:
        for member in (members.organiser, members.ann, members.bob):
            member.workspace.close()
