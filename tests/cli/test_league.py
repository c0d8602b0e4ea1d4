import json

import pytest

from crusade_manager.core.resources import toml_files

HAND, SORE = "The Quiet Hand", "The Ninth Sore"
RESULT = """scenario = "Assassination"
winner = "The Quiet Hand"

[[side]]
name = "The Quiet Hand"
vp = 12
lost = [{ figure = "Inquisitor Vell", dice = [2] }, { figure = "Sister Ash", dice = [3], medic = true }]

[[side]]
name = "The Ninth Sore"
vp = 2
lost = [{ figure = "Orm" }]
"""  # noqa: E501


def sample(game, stem):
    return next(path for path in toml_files("samples", game) if path.stem == stem)


@pytest.fixture
def campaign(cli):
    assert cli("campaign", "new", "Winter", "--game", "iten", "--limit", 200)[0] == 0
    for stem in ("the-quiet-hand", "the-ninth-sore"):
        assert cli("campaign", "join", "Winter", sample("iten", stem))[0] == 0
    return lambda *arguments: cli("campaign", *arguments)


@pytest.fixture
def record(campaign, tmp_path):
    def recorded(text=RESULT):
        (tmp_path / "result.toml").write_text(text)
        return campaign("record", "Winter", tmp_path / "result.toml", "--seed", 1)

    return recorded


def shown(campaign, *flags):
    return json.loads(campaign("show", "Winter", "--json", *flags)[1])


def test_a_game_is_recorded_shown_undone_and_redone(campaign, record):
    before = shown(campaign)
    status, out, _ = record()
    assert status == 0
    assert "The Quiet Hand won, 12–2" in out
    after = shown(campaign)
    scores = [[s[key] for key in ("name", "vp", "won", "drawn", "lost")] for s in after["sides"]]
    assert (after["games"], scores) == (1, [[HAND, 12, 1, 0, 0], [SORE, 2, 0, 0, 1]])
    statuses = [figure["status"] for figure in after["sides"][0]["figures"][:3]]
    assert statuses == ["misses-next-game", "ready", "misses-next-game"]
    assert "Sister Ash: misses the next game" in campaign("show", "winter")[1]
    assert campaign("undo", "Winter")[0] == 0
    assert shown(campaign) == before
    campaign("redo", "Winter")
    assert shown(campaign) == after


@pytest.mark.parametrize(
    ("right", "wrong", "told"),
    [
        ('"Orm"', '"Orn"', ["The Ninth Sore", '"Orn"', "Orm"]),
        ("dice = [2]", "dice = [7]", ["Inquisitor Vell", "dice"]),
        ("vp = 12", "vp = 1.5", ["The Quiet Hand", "vp"]),
        ("vp = 12", "vp = ", ["line 6"]),
        ('winner = "The Quiet Hand"', 'winner = "Me"', ["winner"]),
        ("Assassination", "Asasination", ["scenario", "Assassination"]),
    ],
)
def test_a_bad_result_names_its_fault_and_changes_nothing(campaign, record, right, wrong, told):
    before = shown(campaign)
    status, out, error = record(RESULT.replace(right, wrong))
    assert (status, out) == (2, "")
    assert all(part in error for part in ("result.toml", *told)), error
    assert shown(campaign) == before


def test_a_result_that_loses_an_absent_figure_is_refused(record):
    record()
    status, _, error = record()
    assert status == 2
    assert "Inquisitor Vell is wounded" in error


def test_export_and_import(campaign, record, tmp_path):
    record()
    file, elsewhere = tmp_path / "winter.crusade", ("--library", tmp_path / "other.sqlite")
    assert campaign("export", "Winter", file)[0] == 0
    assert campaign("import", file, *elsewhere)[0] == 0
    assert shown(campaign, *elsewhere) == shown(campaign)
    campaign("undo", "Winter", *elsewhere)
    status, _, error = campaign("import", file, *elsewhere)
    assert (status, shown(campaign, *elsewhere)["games"]) == (2, 0)
    assert "--replace" in error
    assert campaign("import", file, "--replace", *elsewhere)[0] == 0
    assert shown(campaign, *elsewhere)["games"] == 1


def test_refusals(campaign):
    for arguments, told in (
        (("new", "winter", "--game", "iten"), "already a campaign"),
        (("new", "Spring", "--game", "iten", "--limit", 0), "limit"),
        (("show", "Wintre"), "Winter"),
        (("join", "Winter", sample("iten", "the-ninth-sore")), "already a side"),
        (("join", "Winter", sample("dice-crusade", "evensong")), "a list for Dice Crusade"),
        (("import", sample("iten", "the-ninth-sore")), "not a campaign file"),
    ):
        status, _, error = campaign(*arguments)
        assert status == 2
        assert told in error


def result(top="", hand="", sore=""):
    return f'{top}\n[[side]]\nname = "{HAND}"\n{hand}\n[[side]]\nname = "{SORE}"\n{sore}\n'


def test_a_result_that_is_recorded_twice_counts_twice_with_a_warning(campaign, record):
    text = result(sore='lost = [{ figure = "Orm", dice = [6] }]')
    assert record(text)[2] == ""
    assert record(text.replace("[6]", "[5]"))[2] == ""
    status, out, error = record(text)
    assert (status, shown(campaign)["games"]) == (0, 3)
    assert "result.toml" in error
    assert "the same result as game 1" in error
    assert "same result" not in out


def test_a_repeat_is_noticed_whatever_the_app_rolled(record):
    text = result(sore='lost = ["Father Gall"]')
    assert record(text)[2] == ""
    assert record(result())[2] == ""  # Nurgle's Agent cannot die, but may have to sit a game out.
    assert "the same result as game 1" in record(text)[2]


PRIZE, WINNER = 'scenario = "Kelly\'s Heroes"\n', f'winner = "{HAND}"'


@pytest.mark.parametrize(
    ("text", "warning", "vp"),
    [
        (result(PRIZE + WINNER), "has no goals", 0),
        (result(f'scenario = "Hulk"\ndefender = "{SORE}"\n{WINNER}'), "has no goals", 0),
        (result(PRIZE, "goals = { objective = 1 }"), "names no winner", 10),
        (result(PRIZE + 'winner = "draw"', "goals = { objective = 1 }"), "", 10),
        (result(PRIZE + WINNER, "goals = { objective = 1 }"), "", 10),
        (result(PRIZE + WINNER, "goals = { objective = 0 }"), "", 0),
        (result(PRIZE + WINNER, "vp = 3"), "", 3),
        (result(WINNER), "", 0),
    ],
)
def test_a_winner_without_goals_is_kept_with_a_warning(campaign, record, text, warning, vp):
    status, _, error = record(text)
    assert (status, shown(campaign)["sides"][0]["vp"]) == (0, vp)
    assert warning in error if warning else error == ""
