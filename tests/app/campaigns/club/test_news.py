"""What the organiser and the players are told of seasons, prices and second thoughts."""

from crusade_manager.app.campaigns.club import my_side
from crusade_manager.app.campaigns.league import recording, seasons
from crusade_manager.app.campaigns.league.map_editor import MapEditor
from crusade_manager.app.lists.sharing import ShareChoices, share
from crusade_manager.exchange.text.posts import post_source
from crusade_manager.league import experience
from tests.app.campaigns.club.members import club_in


def test_an_update_tells_of_a_season_that_ends_reopens_and_begins(club):
    organiser = club.organiser
    organiser.play({1: [], 2: []}, winner=2)
    seasons.end_season(organiser.controller)
    assert club.update(1).seasons == ["Season 1 has ended. Side 2 won it."]
    assert club.update(1).seasons == []
    organiser.controller.undo()
    assert club.update(1).seasons == ["Season 1 has been reopened."]
    organiser.controller.redo()
    seasons.begin_season(organiser.controller, 320, 2, (1, 2, 3))
    news = ["Season 1 has ended. Side 2 won it.", "Season 2 has begun, at 320 points."]
    assert club.update(2).lines[1:] == news


def test_an_update_tells_of_a_recruit_whose_price_has_changed(tmp_path):
    with club_in(tmp_path, rules="conquest") as club:
        organiser = club.organiser
        organiser.play({1: [], 2: []})
        for territory in organiser.league.territories_of(1):
            MapEditor(organiser.controller).change(territory.id, "boon", "")
        club.share()
        club.ann.recruit(1, "Newt")
        price = club.ann.figure(1, "Newt").points
        MapEditor(organiser.controller).change(territory.id, "boon", "recruit")
        club.deliver(club.ann).accept_all()
        told = f"your copy showed a cost of {price}, and it has a cost of {price - 5}."
        assert club.update(1).lines[1].endswith(told)


def test_a_second_report_that_moves_an_honour_is_news(club):
    first, second = club.organiser.names(2)[:2]
    club.organiser.play({1: [], 2: {"honour": first}}, winner=1)
    club.bob.play({1: [], 2: {"honour": second}}, winner=1)
    inbox = club.deliver(club.bob)
    assert "whom to honour stands" in inbox.items()[0].note
    assert inbox.accept_all().in_words == "Accepted 1 change."


def test_an_accepted_game_that_is_corrected_or_voided_says_so(club):
    organiser, ann = club.organiser, club.ann
    ann.play({1: [], 2: []}, winner=1)
    club.settle(ann)
    (ruled,) = my_side.answers(ann.campaign, ann.league.side(1))
    assert ruled.reason == ""
    reversed_game = organiser.game({1: [], 2: []}, before=ruled.entry, winner=2)
    for fact, word in ((reversed_game, "corrected"), (None, "voided")):
        organiser.controller.store(recording.revised(organiser.campaign, word, ruled.entry, fact))
        club.update(1)
        (ruled,) = my_side.answers(ann.campaign, ann.league.side(1))
        assert ruled.reason == f"The organiser has since {word} it."


def test_a_short_post_names_the_advances_that_it_charges_for(club):
    organiser = club.organiser
    name = organiser.names(1)[0]
    organiser.play({1: {"honour": name}, 2: []})
    controller = organiser.controller
    side = controller.league.side(1)
    (figure,) = experience.waiting(controller.league, side)
    advance = recording.take_advance(controller.context, side, figure, recording.roller(1), (), 0)
    controller.add("An advance", advance)
    army, _ = my_side.list_to_show(controller, controller.league.side(1))
    editions = organiser.workspace.editions
    text = share(editions, army, ShareChoices()).text
    mark = organiser.figure(1, name).marks[0].mark
    assert f"» Career: {mark.name} (advance): {mark.text[:-1]}, +{mark.points} to its price" in text
    assert post_source(text, editions, "Untitled")
