"""A season from the window: pairing, printing, the final, its end and the next."""

import io
from contextlib import closing

import pytest
from msgspec.structs import replace
from pypdf import PdfReader
from PySide6.QtWidgets import QApplication, QLabel

from crusade_manager.app.campaigns import store
from crusade_manager.app.workspace import Workspace
from crusade_manager.league import results
from crusade_manager.league.facts import Loss
from crusade_manager.league.growth_facts import StoryWritten
from crusade_manager.league.growth_terms import RULE_SETS
from crusade_manager.league.standings import HEADERS
from crusade_manager.ui.main_window import MainWindow
from tests.league.club import HAND, NINE, SORE, TITHE, VELL, sample_lists

VETERANS = RULE_SETS["veterans"].terms
DATES = ("2027-01-05", "2027-01-12")


def opened(user, sides=(HAND, SORE, NINE, TITHE), game="iten", **terms):
    campaign = store.create(user.shell.workspace, "Winter", game, 200, **terms)
    page = user.shell.go("campaigns", campaign.id).page
    for side, player in zip(sides, ("Ann", "<b>Bo</b>", "Cy", "Di"), strict=False):
        page.controller.join(sample_lists(game)[side], player)
    return page


@pytest.fixture
def page(user):
    return opened(user, growth_terms=VETERANS, rounds=2, final=True, dates=DATES)


@pytest.fixture
def printed(shell, monkeypatch):
    """Gives the text of each page of the latest preview, in the layout with a label."""
    shown = []
    monkeypatch.setattr(shell, "preview", lambda _, *preview: shown.append(preview))

    def pages(label):
        layouts, render = shown[-1]
        (key,) = (key for key, text in layouts.items() if text.startswith(label))
        pdf = PdfReader(io.BytesIO(render(key, "a4").pdf))
        return [" ".join(page.extract_text().split()) for page in pdf.pages]

    return pages


def pair(user):
    user.click("Pair round")
    user.click("Pair the round")


def play(page, pick=min, notes=""):
    """Play each planned game. The side that `pick` takes by id wins, and wounds a Leader."""
    controller = page.controller
    for fixture in [*controller.league.fixtures.values()]:
        draft, winner = results.blank_draft(controller.context, fixture), pick(fixture.sides)
        loss = Loss(figure=1, by_figure=1, dice=(6,))
        sides = tuple(r if r.side == winner else replace(r, losses=(loss,)) for r in draft.sides)
        draft = replace(draft, sides=sides, winner=winner, notes=notes)
        controller.add("A game", results.settle(controller.context, draft))


def end(user):
    user.click("End season")
    user.click("End the season")


def titles(rows):
    return [row.title for row in rows.rows]


def texts(widget):
    QApplication.processEvents()
    return [label.text() for label in widget.findChildren(QLabel) if label.isVisible()]


def test_the_page_leads_through_a_season_and_into_the_next(user, page):
    bar, steps = page.season_bar, []

    def note():
        steps.append((bar.title.text(), bar.advice.text()))

    note()
    pair(user)
    note()
    play(page)
    pair(user)
    play(page)
    note()
    assert "has 2 rounds" in user.button("Pair a round").toolTip()
    user.click("Plan the final")
    user.click("Plan the final")
    (final,) = page.controller.league.fixtures.values()
    rival = page.controller.league.side(final.sides[1])
    assert page.tab.fixture == final
    note()
    play(page, max)
    note()
    end(user)
    note()
    assert steps == [
        ("Round 1 of 2, 5 January 2027", "Pair the sides that are here, to play at 200 points."),
        ("Round 1 of 2, 5 January 2027", "Play the 2 games that are left, at 200 points."),
        ("The last round is over", "The top two now play a final for the title."),
        ("The final", f"Play {HAND} v {rival.name}, at 220 points."),
        ("The final is over", f"{rival.name} won it. End the season to declare its champion."),
        ("Season 1 has ended", f"No more games can be played. {rival.name} is the champion."),
    ]
    honours = texts(page.tab.honours)
    assert honours[:3] == [
        "CHAMPION OF SEASON 1",
        rival.name,
        f"Played by {rival.player}. It beat {HAND} in the final.",
    ]
    assert {"MOST KILLS", "HARDEST TO KILL"} <= {*honours}
    assert (user.shell.width(), user.shell.height()) == (1280, 720)

    user.click("Start the next season")
    user.click_row(user.dialog.sides, TITHE)
    user.dialog.rounds.setValue(3)
    user.click("Start the season")
    assert [row[1] for row in page.tab.table.rows] == [HAND, SORE, NINE]
    assert page.tab.past.text() == f"Past champions. Season 1: {rival.name}."
    assert (page.tab.honours.isVisible(), bar.title.text()) == (False, "Season 2, round 1 of 3")
    headings = [row.title for row in page.go("Games").list.rows if row.heading]
    assert headings == ["Season 1, The final", "Season 1, Round 2", "Season 1, Round 1"]


def test_pairing_previews_who_is_here_and_is_one_step(user, page):
    page.controller.plan((1, 2))
    play(page)
    lines = len(page.campaign.journal.lines)
    user.click("Pair round 1")
    dialog = user.dialog
    assert not any("Rematch" in row.detail for row in dialog.games.rows)
    user.click_row(dialog.here, TITHE)
    assert titles(dialog.games)[-1].endswith("has the bye")
    user.click_row(dialog.here, NINE)
    assert [(row.badges, row.detail) for row in dialog.games.rows] == [
        (("Rematch",), "They field 196 and 197 points.")
    ]
    user.click_row(dialog.here, SORE)
    assert (titles(dialog.games), dialog.confirm.isEnabled()) == ([], False)
    for side in (SORE, NINE):
        user.click_row(dialog.here, side)
    previewed, bye = titles(dialog.games)
    assert len(page.campaign.journal.lines) == lines
    user.click("Roll every scenario")
    user.click("Pair the round")
    assert titles(page.tab.list) == [
        "Round 1",
        previewed,
        f"{HAND} v {SORE}",
        f"Bye: {bye.removesuffix(' has the bye')}",
        f"Away: {TITHE}",
    ]
    assert (page.tab.list.rows[0].trailing, bool(page.tab.fixture.scenario)) == (
        "5 January 2027",
        True,
    )
    user.click_row(page.tab.list, "Away")
    assert page.tab.fixture.round == 1
    user.shell.undo()
    assert (page.controller.league.fixtures, page.controller.league.next_round) == ({}, 1)


def test_a_played_game_stays_in_its_round_and_is_corrected_and_voided_there(user, printed):
    page = opened(user, (HAND, SORE))
    pair(user)
    play(page, notes="<i>Close</i>")
    games = page.tab
    assert games.list.rows[1].detail == f"{HAND} won, 1–0"
    assert {f"{HAND} beat {SORE} 1–0 in Straight Fight.", "<i>Close</i>"} <= {*texts(games.played)}
    user.click("Correct")
    user.click(f"{SORE} won")
    user.click("Correct the game")
    assert games.list.rows[1].detail == f"{SORE} won, 0–1 (corrected)"
    user.click("Report")
    assert "corrected)" in printed("Season 1")[0]
    user.click("Void")
    user.click("Void")
    assert (page.controller.league.games, games.played.isVisible()) == (0, False)
    assert games.fixture.round == 1


def test_a_round_is_printed_in_one_go(user, page):
    pair(user)
    user.click("Print round 1")
    pages = user.pages()
    slips = pages[::3]
    for part in ("Round 1 of 2, 5 January 2027", "Above its Grit", "Taken out by", "Scar roll"):
        assert all(part in slip for slip in slips)
    for part in (f"{HAND} (Ann)", "(<b>Bo</b>)", f"{VELL} (Leader) Grit 2", "Honoured"):
        assert part in " ".join(slips)
    assert ["/ 200 points" in page for page in pages] == [False, True, True] * 2
    assert sum("Player: Ann" in page for page in pages) == 1
    user.click("Players' names")
    assert "Player:" not in " ".join(user.pages())


@pytest.mark.parametrize("game", ["rules-crusade", "dice-crusade"])
def test_by_the_book_there_is_a_survival_table_and_no_word_of_growth(user, printed, game):
    page = opened(user, [*sample_lists(game)][:2], game)
    assert page.tab.table.isColumnHidden(len(HEADERS) + 1)
    pair(user)
    user.click("Print round 1")
    slip = " ".join(user.pages())
    user.click("Close")
    assert "1 dead, 2–3 misses the next game, 4–6 fit (our estimate)" in slip
    play(page)
    end(user)
    user.click("Report")
    both = slip + " ".join(printed("Season 1"))
    assert "is the champion" in both
    assert not [word for word in ("Scar", "Honour", "xperience", "Treasury") if word in both]


def test_standings_show_the_treasury(page):
    table = page.tab.table
    assert not table.isColumnHidden(len(HEADERS) + 1)
    assert [row[-1] for row in table.rows] == [200 - s.value for s in page.controller.league.active]


def test_an_early_end_warns_stops_play_and_is_taken_back_later(user, page):
    pair(user)
    planned = dict(page.controller.league.fixtures)
    page.controller.plan((1, 2))
    page.controller.enter_result(page.controller.league.fixtures[3])
    user.click("Record the game")
    user.click("End season")
    warning = user.dialog.warning.text.text()
    for part in ("2 planned games have not been played", "Round 2 has not", "The final has not"):
        assert part in warning
    user.click("End the season")
    page.go("Games")
    for command in ("Record a game", "Add a side", "Pair a round", "Plan one game"):
        assert not user.button(command).isEnabled()
        assert "The season has ended" in user.button(command).toolTip()
    user.keys("Ctrl+N")
    assert (user.dialog, user.message[:20]) == (None, "The season has ended")
    page.controller.write_note("Written since")
    user.click("Reopen the season")
    assert "It is open again\nPlanned games: 0 → 2" in texts(user.dialog)
    user.click("Reopen")
    assert page.controller.league.fixtures == planned
    assert page.campaign.journal.entries[-1].fact.text == "Written since"
    assert user.button("Record a game").isEnabled()


def test_a_final_can_be_played_though_the_terms_have_none(user):
    page = opened(user, (HAND, SORE), rounds=1)
    pair(user)
    play(page)
    user.click("End season")
    assert not user.dialog.warning.isVisible()
    user.click("Play a final first")
    user.click("Plan the final")
    assert (page.tab.fixture.final, page.controller.league.ended) == (True, False)


def test_the_next_limit_fits_those_who_go_on_until_it_is_set(user):
    page = opened(user, (HAND, SORE))
    page.controller.change_terms("A small game", limit=100)
    pair(user)
    play(page)
    end(user)
    user.click("Start the next season")
    dialog = user.dialog
    assert (dialog.limit.value(), dialog.fit.text()[:10]) == (200, "Every side")
    for side in (HAND, SORE):
        user.click_row(dialog.sides, side)
    assert dialog.limit.value() == 100
    dialog.limit.setValue(150)
    user.click_row(dialog.sides, HAND)
    bench = f"At 150 points, {HAND} will have to leave figures on the bench."
    assert dialog.fit.text() == f"{SORE} will retire. {bench}"
    user.click("Start the season")
    league = page.controller.league
    assert (league.terms.limit, [side.name for side in league.active]) == (150, [HAND])


def test_each_season_has_its_own_report(user, page, printed):
    page.controller.add("A story", StoryWritten(side=1, figure=1, name=VELL, text="She counts."))
    pair(user)
    play(page, notes="The first night")
    end(user)
    user.click("Start the next season")
    user.click("Start the season")
    pair(user)
    play(page, max, "A new dawn")
    user.click("Report")
    first, second = (" ".join(printed(f"Season {number}")) for number in (1, 2))
    parts = ("share the title", "Most kills:", "Final standings", "Treasury")
    parts += ("Round 1, 5 January 2027", "The first night", "The heroes", "She counts.")
    places = [first.index(part) for part in parts]
    assert places == sorted(places)
    assert ("A new dawn" in first, "The first night" in second) == (False, False)
    assert all(part in second for part in ("A new dawn", "Past champions. Season 1:"))


def test_the_app_reopens_where_it_was_left(user, page, open_shell):
    page.go("Chronicle")
    user.shell.close()
    with closing(Workspace(page.workspace.path)) as workspace:
        shell = open_shell(workspace).shell
        QApplication.processEvents()
        again = shell.current.page
        assert (again.campaign.id, type(again.tab)) == (page.campaign.id, type(page.tab))
        assert [*shell.screens] == ["campaigns"]
        fresh = MainWindow(workspace, resume=False)
        assert [*fresh.screens] == ["lists"]
        fresh.deleteLater()
        shell.go("rules")
        shell.close()
        shell = open_shell(workspace).shell
        assert [*shell.screens] == ["rules"]
        shell.hide()
        QApplication.processEvents()


@pytest.mark.parametrize(
    ("place", "screen"),
    [
        ({"screen": "campaigns", "item": "gone", "tab": "Games"}, "campaigns"),
        ({"screen": ["nowhere"], "item": 3}, "lists"),
        ("nonsense", "lists"),
    ],
)
def test_a_place_that_is_gone_is_passed_over(workspace, open_shell, place, screen):
    workspace.set_setting("place", place)
    user = open_shell(workspace)
    QApplication.processEvents()
    assert ([*user.shell.screens], user.shell.current.open_id, user.message) == ([screen], "", "")
