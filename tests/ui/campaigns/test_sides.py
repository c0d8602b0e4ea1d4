"""The Sides tab: drafts, the treasury, captives, the organiser's tables and rulings."""

import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QApplication

from crusade_manager.app.campaigns import store
from crusade_manager.app.campaigns.league import recording
from crusade_manager.core.dice import Seeded
from crusade_manager.exchange.own_files.result_file import draft_from_table
from crusade_manager.league import outcomes, results, rosters
from crusade_manager.league.facts import Adjusted
from crusade_manager.league.growth_terms import RULE_SETS, OwnCounter
from crusade_manager.league.tables import Effects, RollTable, Row
from tests.league.club import HAND, SORE, lost, sample_lists

GAMES = ("iten", "rules-crusade", "dice-crusade")
TROOPER, CULTIST = "Stormtrooper 1", "Chaos Cultist 1"
CAPTURED = [3, 3]
SALVAGE = RollTable(
    id="salvage",
    name="Salvage",
    dice="D6",
    for_side=True,
    rows=(
        Row(name="Dust", low=1, high=3),
        Row(name="A cache", low=4, high=6, counters={"treasury": 15, "renown": 1}),
    ),
)
DRILL = RollTable(
    id="drill",
    name="Drill",
    dice="2D6",
    rows=(Row(name="Drilled", low=2, high=12, stats={"fv": 1}),),
)


def opened(user, rules="veterans", game="iten", **terms):
    """The Sides tab of a new league of two."""
    workspace, growth = user.shell.workspace, replace(RULE_SETS[rules].terms, **terms)
    campaign = store.create(workspace, "Winter", game, 200, growth_terms=growth)
    lists = sample_lists(game)
    for name in (HAND, SORE) if game == "iten" else [*lists][:2]:
        campaign = store.join(workspace, campaign, lists[name])
    return user.shell.go("campaigns", campaign.id).page.go("Sides")


@pytest.fixture
def tab(user):
    """After one game, which leaves The Quiet Hand 34 points."""
    tab = opened(user)
    play(tab, winner=HAND)
    return tab


def play(tab, hand=(), sore=(), **about):
    league = tab.controller
    sides = [{"name": HAND, "lost": [*hand]}, {"name": SORE, "lost": [*sore]}]
    draft = draft_from_table({"side": sides, **about}, league.context)
    game = results.settle(league.context, draft, Seeded(1))
    league.store(recording.with_game(league.campaign, game))


def figure(tab, name):
    sides = tab.controller.league.sides.values()
    return next(f for side in sides for f in side.figures if f.name == name)


def grant(tab, name, kind="other", mark="A lesson", **effects):
    effects, league = Effects(name=mark, **effects), tab.controller
    fact = outcomes.ruling(league.context, tab.side, figure(tab, name), effects, "A test")
    league.add(mark, replace(fact, outcome=replace(fact.outcome, kind=kind)))


def labels(tab):
    return [entry.label for entry in tab.controller.campaign.journal.entries]


def lines(user):
    user.click("Line by line")
    rows = user.dialog.lines[1].rows
    user.click("Close")
    return rows


def option(user, tab, name):
    """Search the selected figure's options, and return the row for this one."""
    options = tab.builder.unit_pane.options
    tab.builder.unit_pane.pages.open()
    user.type(options.search, name)
    return next(row for row in options.list.rows if row.title == name)


def tick(user, tab, name):
    option(user, tab, name)
    user.click_row(tab.builder.unit_pane.options.list, name)


def test_a_name_for_an_item_is_free_and_stays_with_the_figure(user, tab):
    pane, treasury = tab.builder.unit_pane, tab.side.treasury
    key, item = pane.unit.key, pane.unit.gear[0]
    pane.held.select(item)
    user.keys("F2", pane.held)
    user.type(user.dialog.name, "Heirloom", enter=True)
    user.click("Confirm")
    assert tab.side.figure(key).enlisted.unit.item_names == {item: "Heirloom"}
    assert (tab.side.treasury, tab.draft.isVisible()) == (treasury, False)


def test_a_recruit_is_costed_and_then_paid_for_in_one_entry(user, tab):
    before = labels(tab)
    assert not tab.draft.isVisible()
    user.click_row(tab.builder.offers.list, "Stormtrooper")
    user.type(tab.builder.unit_pane.name, "Young Tam")
    assert tab.draft.cost.text() == "Costs 21. Treasury 34 → 13"
    bar = tab.builder.roster.points
    assert (bar.total, bar.limit, bar.balance) == (217, 210, "7 to bench")
    assert lines(user) == [("Recruits Young Tam (Stormtrooper)", 21)]
    assert (labels(tab), tab.side.treasury) == (before, 34)
    user.keys("Ctrl+Return")
    assert labels(tab) == [*before, f"{HAND} recruits Young Tam"]
    assert not tab.draft.isVisible()
    user.click("Treasury · 13")
    assert tab.treasury.ledger.rows == [
        ("Recruited Young Tam", "−21", 13),
        ("Income for a win in game 1", "+30", 34),
        ("Not spent of its 200 points", "+4", 4),
    ]
    user.shell.undo()
    assert (labels(tab), tab.draft.cost.text()) == (before, "Costs 21. Treasury 34 → 13")


def test_a_draft_beyond_the_treasury_needs_a_reason_and_leaves_a_debt(user, tab):
    for _ in range(2):
        user.click_row(tab.builder.offers.list, "Stormtrooper")
    assert "That costs 42 points" in tab.draft.objection.text()
    assert not tab.draft.confirm.isEnabled()
    user.shell.undo()
    assert tab.draft.confirm.isEnabled()
    user.shell.redo()
    user.type(tab.draft.reason, "A loan")
    QApplication.processEvents()
    assert (user.shell.width(), user.shell.height()) == (1280, 720)
    user.click("Confirm")
    assert any("owes 8 points" in row.title for row in tab.builder.roster.problems.list.rows)
    user.click("Treasury · −8")
    assert "owes 8 points" in tab.treasury.balance.text()


def test_by_the_book_there_is_only_the_roster_and_the_bar_shows_the_budget(user):
    tab = opened(user, "book")
    user.click_row(tab.builder.roster.list, TROOPER)
    assert not any(w.isVisible() for w in (tab.views, tab.builder.unit_pane.career))
    user.click("Remove")
    assert tab.draft.cost.text() == "Gives back 21. Budget left 4 → 25"
    user.click("Discard")
    assert (tab.draft.isVisible(), len(labels(tab))) == (False, 3)
    user.pick(tab.picker, SORE)
    user.shell.undo()
    assert tab.picker.currentText() == f"{HAND}, not confirmed"


def test_a_dismissal_shows_its_refund_first(user, tab):
    user.click_row(tab.builder.roster.list, TROOPER)
    assert tab.builder.unit_pane.remark.text() == "Dismissal refunds 10"
    user.click("Remove")
    assert tab.draft.cost.text() == "Gives back 10. Treasury 34 → 44"
    user.click("Confirm")
    assert (labels(tab)[-1], tab.side.treasury) == (f"{HAND} dismisses {TROOPER}", 44)


def test_gear_that_is_taken_off_is_stashed_and_then_free(user, tab):
    user.click_row(tab.builder.roster.list, TROOPER)
    tick(user, tab, "Hellgun")
    user.click("Confirm")
    user.click("Treasury · 34")
    assert [row.title for row in tab.treasury.stash.rows] == ["Hellgun"]
    user.click("Roster")
    user.click_row(tab.builder.roster.list, "Kade")
    assert option(user, tab, "Hellgun").badges == ("1 free in the stash",)
    tick(user, tab, "Hellgun")
    assert option(user, tab, "Hellgun").badges == ()
    assert tab.draft.cost.text() == "Costs nothing. Treasury 34"
    assert lines(user) == [("Kade takes Hellgun", 0), ("Free from the stash: Hellgun", 0)]
    user.click("Confirm")
    assert (tab.side.stash, tab.side.treasury) == ([], 34)


def test_nobody_goes_to_play_without_hearing_of_a_draft(user, tab, workspace, open_shell):
    user.click_row(tab.builder.offers.list, "Stormtrooper")
    user.shell.hide()
    user = open_shell(workspace)
    page = user.shell.go("campaigns", tab.controller.campaign.id).page
    page.go("Games")
    assert page.unconfirmed.isVisible()
    assert HAND in page.unconfirmed.text.text()
    page.go("Sides")
    assert not page.unconfirmed.isVisible()
    user.click("Record a game")
    user.click("Fight it in the app")
    assert user.dialog.unconfirmed.isVisible()
    user.click("Cancel")
    user.click("Record a game")
    user.click("Continue")
    fielded = len(page.post_game.panes[0].rows)
    user.click("Review the changes")
    user.click("Confirm")
    assert (user.dialog, page.unconfirmed.isVisible()) == (None, False)
    assert len(page.post_game.panes[0].rows) == fielded + 1


def test_a_draft_for_a_figure_that_then_dies_says_so(user, tab):
    user.click_row(tab.builder.roster.list, TROOPER)
    tick(user, tab, "Hellgun")
    play(tab, [lost(TROOPER, 1)])
    assert tab.draft.left_out.text() == f"{TROOPER} has died, so the changes to it are left out."
    assert not tab.draft.confirm.isEnabled()
    user.click("Discard")
    assert not tab.draft.isVisible()


@pytest.mark.parametrize("game", GAMES)
def test_a_veterans_marks_show_and_cannot_be_edited_away(user, game):
    tab = opened(user, game=game)
    context, veteran, pane = tab.controller.context, tab.side.figures[-1], tab.builder.unit_pane
    table = context.tables["advances"]
    known = outcomes.FigureProfile(context, tab.side, veteran).abilities
    ability = next(a for row in table.rows for a in row.abilities if a not in known)
    stat = next(iter(context.options.stats))
    grant(tab, veteran.name, "advance", "Gifted", abilities=(ability,), counters={"experience": 2})
    grant(tab, veteran.name, "scar", "Hurt", stats={stat: -1})
    user.click_row(tab.builder.roster.list, veteran.name)
    assert pane.career.text() == "2 experience · Gifted · Hurt (scar)"
    user.click("Career")
    assert [row.badges for row in tab.career.marks.rows] == [("Advance",), ("Scar",)]
    tick(user, tab, context.abilities[ability])
    row = option(user, tab, context.abilities[ability])
    assert (row.count, row.badges, tab.draft.isVisible()) == (1, ("Earned",), False)
    user.type(pane.name, "Old Hand")
    if game != "iten":
        user.click("Profile")
        box = pane.profile.form.editors[stat].widget
        scarred = outcomes.FigureProfile(context, tab.side, figure(tab, veteran.name)).stats
        assert box.value() == int(outcomes.FigureProfile(context, tab.side, veteran).stats[stat])
        assert "advances and scars" in pane.profile.advice.text()
        box.setValue(box.value() - 1)
    pane.count.setValue(2)
    assert not pane.career.isVisible()
    if tab.draft.objection.text():
        user.type(tab.draft.reason, "A test")
    user.click("Confirm")
    context, veteran = tab.controller.context, figure(tab, "Old Hand")
    assert [(f.name, len(f.marks)) for f in tab.side.figures if f.marks] == [("Old Hand", 2)]
    assert tab.side.value == context.edition.price(rosters.roster(context, tab.side)).total
    if game != "iten":
        assert (
            int(outcomes.FigureProfile(context, tab.side, veteran).stats[stat])
            == int(scarred[stat]) - 1
        )


@pytest.fixture
def captured(user, tab):
    """Each side holds one of the other's."""
    play(tab, [lost(TROOPER, 4, scar=CAPTURED)], [lost(CULTIST, 2, scar=CAPTURED)])
    user.click("Captives · 2")
    return tab


def funds(tab):
    return [side.treasury for side in tab.controller.league.sides.values()]


def test_a_captive_is_ransomed_at_an_agreed_price_and_another_released(user, captured):
    hand, sore = funds(captured)
    user.click(f"Ransom {TROOPER}")
    assert user.dialog.price.value() == 10
    user.dialog.price.setValue(hand + 1)
    assert not user.dialog.confirm.isEnabled()
    assert "in its treasury" in user.dialog.notice.text.text()
    user.dialog.price.setValue(7)
    assert f"{HAND}: treasury {hand} → {hand - 7}" in user.dialog.preview.text()
    user.click("Pay the ransom")
    user.click(f"Release {CULTIST}")
    assert funds(captured) == [hand - 7, sore + 7]
    assert labels(captured)[-2:] == [f"{HAND} ransoms {TROOPER}", f"{HAND} releases {CULTIST}"]
    assert [figure(captured, name).status for name in (TROOPER, CULTIST)] == ["ready", "ready"]
    assert captured.builder.isVisible()


def test_a_swap_frees_both_as_one_step(user, captured):
    before = funds(captured)
    user.click(f"Swap {CULTIST}")
    user.click("Swap them")
    assert [figure(captured, name).captor for name in (TROOPER, CULTIST)] == [0, 0]
    assert funds(captured) == before
    user.shell.undo()
    assert [figure(captured, name).captor for name in (TROOPER, CULTIST)] == [2, 1]


def test_a_side_and_a_figure_roll_on_the_organisers_tables(user):
    renown = OwnCounter(id="renown", name="Renown", for_side=True)
    tab = opened(user, tables=(SALVAGE, DRILL), counters=(renown,))
    user.click("Roll on a table")
    for key in ("2", "Backspace", "5", "5"):
        user.keys(key)
    user.pick(user.dialog.table, "Drill")
    user.click_row(user.dialog.figures, TROOPER)
    user.keys("R", user.dialog.dice.question)
    user.keys("Backspace")
    user.click("Close")
    assert labels(tab)[3:] == [f"{HAND} rolls on Salvage", f"{TROOPER} rolls on Drill"]
    assert [mark.name for mark in figure(tab, TROOPER).marks] == ["Drilled"]
    user.click("Treasury · 19")
    assert [(row.title, row.trailing) for row in tab.treasury.counters.rows] == [("Renown", "1")]


def rule(user, reason="A cocked die"):
    """Give the reason and store the ruling. Returns the lines of its preview."""
    preview = user.dialog.preview.text().splitlines()
    user.type(user.field("Reason"), reason)
    user.click("Adjust")
    assert user.dialog is None
    return preview


def test_the_organiser_adjusts_a_treasury_and_a_counter_as_one_step(user):
    tab = opened(user, counters=(OwnCounter(id="renown", name="Renown", for_side=True),))
    user.click("Adjust…")
    user.type(user.field("Reason"), "Best painted")
    user.click("Adjust")
    assert user.dialog.notice.text.text() == "That would change nothing"
    user.field("Add to its treasury").setValue(6)
    user.field("Add to its Renown").setValue(-2)
    assert rule(user) == ["Treasury 4 → 10", "Renown 0 → −2"]
    assert (tab.side.treasury, tab.side.counters) == (10, {"renown": -2})
    user.shell.undo()
    assert (tab.side.treasury, tab.side.counters) == (4, {})


def test_by_the_book_the_organiser_adjusts_a_stat_an_ability_and_a_state(user):
    tab = opened(user, "book")
    user.click("Adjust…")
    user.click_row(user.dialog.whom, TROOPER)
    user.field("FV better by").setValue(1)
    user.pick(user.field("Its state"), "Misses")
    user.pick(user.field("Give an ability"), "Medic")
    user.click("Adjust")
    assert "needs a reason" in user.dialog.notice.text.text()
    preview, trooper = rule(user), figure(tab, TROOPER)
    assert preview[:3] == ["Gains Medic", "FV +2 → +3", "State: Fit → Misses the next game"]
    assert preview[3:] == [
        f"Price 21 → {trooper.points}",
        f"The side's value 196 → {tab.side.value}",
    ]
    assert (trooper.status, trooper.marks[0].stats) == ("misses-next-game", {"fv": 1})


def test_a_figures_page_is_a_click_away_and_adjusts_that_figure(user, tab):
    user.click_row(tab.builder.roster.list, "Kade")
    user.click("Open its page")
    assert not tab.isVisible()
    user.click("Adjust…")
    user.field("Add to its experience").setValue(1)
    assert (rule(user), figure(tab, "Kade").xp) == (["Experience 1 → 2"], 2)


def test_the_organiser_brings_back_the_dead_with_experience(user, tab):
    tab.controller.add("A death", Adjusted(side=1, reason="A test", figure=2, fate="dead"))
    user.click("Adjust…")
    user.click_row(user.dialog.whom, "Kade")
    user.pick(user.field("Its state"), "Fit")
    user.field("Add to its experience").setValue(2)
    assert rule(user)[:2] == ["State: Dead → Fit", "Experience 1 → 3"]
    assert (tab.side.living[2].xp, labels(tab)[-1]) == (3, "The organiser adjusts Kade")


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("taken", [0, 1])
def test_the_mark_that_is_chosen_is_the_one_taken_away(user, game, taken):
    tab = opened(user, game=game)
    name, stats = tab.side.figures[0].name, [*tab.controller.context.options.stats][1:3]
    for stat in stats:
        grant(tab, name, stats={stat: 2})
    user.click("Career")
    user.click("Adjust this figure")
    user.field("Take away").setCurrentIndex(1 + taken)
    assert rule(user)[0] == "Loses A lesson"
    context = tab.controller.context
    assert [mark.stats for mark in figure(tab, name).marks] == [{stats[1 - taken]: 2}]
    assert tab.side.value == context.edition.price(rosters.roster(context, tab.side)).total
