"""Changes come from other people, by way of a chat."""

import json
import os
import random
import textwrap
import zlib
from contextlib import suppress

import pytest

from crusade_manager.app.campaigns.club import deliveries, received, review
from crusade_manager.app.campaigns.club.inbox_items import items_from
from crusade_manager.app.campaigns.league import captives
from crusade_manager.app.campaigns.league.advance_queues import BetweenGames
from crusade_manager.app.imports.file_kinds import is_delivery
from crusade_manager.core.errors import Refusal
from crusade_manager.core.lists import change_unit
from crusade_manager.exchange.own_files import changes_file, chat_text
from crusade_manager.league import conquest
from crusade_manager.league.chronicle import chronicle
from crusade_manager.league.facts import Muster
from crusade_manager.league.growth_facts import Foe, Outcome
from crusade_manager.league.proposals.choices import Proposal, WriteNote
from crusade_manager.league.tables import EXPERIENCE
from tests.app.campaigns.club.members import club_in
from tests.app.campaigns.club.test_changes import mark
from tests.app.campaigns.club.test_inbox import page_text
from tests.league.club import lost

ODD = [None, True, -1, 0, 1, 2, 3, 7, 10**6 + 1, 10**30, "", "x", "<b>\n", [], [0], [9, 9], {}]


def block(note="Hello " * 40):
    proposal = Proposal(
        id="a" * 16, side=1, title="A note", based_on=1, choice=WriteNote(text=note)
    )
    changes = changes_file.Changes(format=1, campaign="c", name="Winter", proposals=(proposal,))
    return changes_file.changes_to_text(changes)


@pytest.mark.parametrize(
    "chat",
    [
        lambda text: "\n".join(textwrap.wrap(text.replace("\n", ""), 13)),
        lambda text: textwrap.indent(textwrap.fill(text, 30), "> > ").replace("\n", "\r\n"),
        lambda text: f"[20:14] Ann: here\n```{text}```\n[20:15] Bob: side = [thanks]",
        lambda text: textwrap.indent(text, "[31/12, 19:02] Ann: "),
        lambda text: textwrap.indent(text, "12/31/26, 7:02\u202fPM - Ann (Hand): "),
        lambda text: textwrap.indent(text, "[19:02:11] <ann> "),
        lambda text: text.replace("\n", "\nAnn — Today at 19:02\n"),
        lambda text: "\u200b".join(text).replace("\n", "\n&gt;\u00a0"),
    ],
)
def test_a_block_survives_a_chat(chat):
    assert deliveries.read_text(chat(block())) == deliveries.read_text(block())


def test_a_cut_off_block_is_named_and_the_others_are_read():
    text = block()
    for cut in (
        text[:60],
        text[60:],
        text[:40] + text[44:],
        f"{text[:60]} Ann, 20:15: {text[60:]}",
    ):
        with pytest.raises(Refusal, match="cut off or has been altered"):
            deliveries.read_text(cut)
        delivery = deliveries.read_text(f"{text} and {cut} and {block('Other')}")
        assert len(delivery.changes) == 2
        assert [problem[:28] for problem in delivery.problems] == ["Block 2 of 3: it is cut off "]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b" " * (changes_file.MAX_SIZE + 1), "the limit is 20 MB"),
        (b'{"format": 2}', "a newer version"),
        (b"[" * 5000, "damaged"),
    ],
    ids=["large", "newer", "deep"],
)
def test_limits(data, cause):
    with pytest.raises(Refusal, match=cause):
        deliveries.read_text(chat_text.as_text("CHANGES", zlib.compress(data, 1)))


@pytest.mark.parametrize(
    ("top", "side", "cause"),
    [
        ("scenaro = 'A'", "", 'unknown key "scenaro"'),
        ("date = 'soon'", "", "date: write the year"),
        ("winner = [1]", "", "winner: "),
        ("", "[[side]]", 'side 3: "name" is missing'),
        ("", "vp = 'many'", 'side "B": vp: '),
        ("", "goals = 3", "goals: expected a table"),
        ("", "lost = [{ figure = 'C', dice = [9] }]", "lost: C: dice: "),
        ("", "advances = [{ keep = 1 }]", 'advances: "figure" is missing'),
    ],
)
def test_a_malformed_result_file_is_refused_on_reading(top, side, cause):
    with pytest.raises(Refusal, match=cause):
        deliveries.read_text(f"{top}\n[[side]]\nname = 'A'\n[[side]]\nname = 'B'\n{side}")


def test_a_file_for_the_inbox_is_told_from_a_list(tmp_path):
    texts = {block()[:50]: True, "[[side]]\nname = 'A'": True, "[[unit]]\ntype = 'side'": False}
    for text, expected in texts.items():
        (tmp_path / "file").write_text(text)
        assert is_delivery(tmp_path / "file") == expected


def payload(text):
    [(kind, data)] = chat_text.blocks_in(text)
    return kind, json.loads(zlib.decompress(data) if kind == "CHANGES" else data)


def packed(kind, value):
    data = json.dumps(value).encode()
    return chat_text.as_text(kind, zlib.compress(data) if kind == "CHANGES" else data)


def test_a_change_for_another_side_is_not_accepted_unasked(club):
    club.ann.controller.muster(club.ann.league.fixtures[1], Muster(side=1, benched=(2,)))
    club.ann.play({1: [], 2: []})
    kind, changes = payload(club.ann.send())
    for proposal in changes["proposals"]:
        proposal["side"] = 3
    inbox = club.organiser.inbox
    inbox.receive(deliveries.read_text(packed(kind, changes)))
    assert inbox.accept_all().new == []
    assert [i.problem for i in inbox.items()] == ["Side 3 sent it, and is not in this game."] * 2


def places(value):
    for key in range(len(value)) if isinstance(value, list) else value:
        yield value, key
        if isinstance(value[key], list | dict) and key != "names":
            yield from places(value[key])


@pytest.fixture
def conquest_club(tmp_path):
    with club_in(tmp_path, rules="conquest") as members:
        yield members


def test_any_damage_gives_a_refusal_or_a_sound_league(conquest_club):
    club, dice = conquest_club, random.Random(1)
    ann, organiser, foe = club.ann, club.organiser, Foe(side=2, name="Foe")
    mark(club, 1, Outcome(name="Taken", capture=True, foe=foe, counters={EXPERIENCE: 3}))
    captives.free(ann.controller, *captives.captives_of(ann.league, ann.league.side(1)), 30)
    ann.controller.choose_stake(ann.league.fixtures[1], conquest.choices(ann.league, (1, 2))[0])
    ann.controller.rename_side(ann.league.side(1), "Side 1", "Ann")
    ann.page(1, ann.names(1)[0]).write_story("Once.")
    ann.recruit(1, "Newt")
    ann.edit(1, lambda army: change_unit(army, 2, name="Other", gear=()))
    ann.controller.choose_scenario(ann.league.fixtures[1], "assassination", 0)
    ann.controller.muster(ann.league.fixtures[1], Muster(side=1, benched=(3,), leader=1))
    killed = lost(ann.names(2)[1], 3, by_figure="Newt")
    ann.play({1: {"honour": "Newt", "vp": 3}, 2: [killed]}, winner=1)
    BetweenGames(ann.controller).roll_all()
    texts, campaign = [ann.send(), ann.send(), page_text(club)], organiser.campaign
    edition, outcomes = organiser.controller.context.edition, set()
    for _ in range(int(os.environ.get("FUZZ_RUNS", "60"))):
        kind, value = payload(dice.choice(texts))
        for holder, key in dice.sample([*places(value)], dice.randint(1, 2)):
            holder[key] = dice.choice(ODD)
        with suppress(Refusal):
            [changes] = deliveries.read_text(packed(kind, value)).changes
            proposals = received.Received().with_changes(changes).unruled(())
            outcomes.add(check_accepting(organiser.workspace, campaign, edition, proposals))
    assert outcomes == {True, False}


def check_accepting(workspace, campaign, edition, proposals):
    """Whether all fit. Fails if those that can be accepted leave a league that cannot be used."""
    try:
        trials, _ = review.reviewed(workspace, campaign, proposals, "Accept")
        items_from(campaign.state, trials, proposals)
        for journal in [trial.after for trial in trials if trial.after][-2:]:
            campaign.rules.check_imported(journal.state, edition)
            chronicle(journal.state, journal.history)
    except Refusal as refusal:
        pytest.fail(f"{refusal}: {proposals}")
    return all(trial.fits for trial in trials)
