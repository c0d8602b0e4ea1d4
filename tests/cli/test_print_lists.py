import json

import pytest
from pypdf import PdfReader

from crusade_manager.core.resources import toml_files

FIRST, SECOND = toml_files("samples", "iten")[:2]


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out.pdf"


def lone_figure(tmp_path, name):
    path = tmp_path / "lone.toml"
    head = 'game = "iten"\nname = "Lone"\nfaction = "Servants of the Emperor"\nlimit = 200\n'
    path.write_text(f'{head}[[unit]]\ntype = "Inquisitor"\nname = "{name}"\n', encoding="utf-8")
    return path


def test_several_lists_go_into_one_pdf(cli, out):
    status, output, _ = cli("print", FIRST, SECOND, "-o", out, "--paper", "Letter", "--json")
    assert status == 0
    assert json.loads(output) == {"output": str(out), "pages": 2, "legal": True, "unprintable": ""}
    assert [page.mediabox.width for page in PdfReader(out).pages] == [612, 612]


def test_one_reference_serves_all_of_a_games_lists(cli, out):
    assert cli("print", FIRST, SECOND, "-o", out, "--layout", "reference")[0] == 0
    assert len(PdfReader(out).pages) == 1


def test_an_illegal_list_is_printed_with_status_1(cli, tmp_path, out):
    status, output, _ = cli("print", lone_figure(tmp_path, "Bob <the Knife>"), "-o", out)
    assert status == 1
    assert "lone.toml: not legal" in output
    assert "Bob <the Knife>" in PdfReader(out).pages[0].extract_text()


def test_unprintable_characters_are_named(cli, tmp_path, out):
    assert "ד (U+05D3)" in cli("print", lone_figure(tmp_path, "דן"), "-o", out)[2]


@pytest.mark.parametrize(
    ("more", "cause"), [(["--layout", "poster"], "choose roster"), (["gone.toml"], "no such file")]
)
def test_a_refusal_leaves_the_old_pdf(cli, out, more, cause):
    out.write_bytes(b"old")
    status, _, error = cli("print", FIRST, *more, "-o", out)
    assert status == 2
    assert cause in error
    assert out.read_bytes() == b"old"


def test_a_list_is_never_written_over(cli, tmp_path):
    path = lone_figure(tmp_path, "Vell")
    assert cli("print", path, "-o", path)[0] == 2
    assert "Vell" in path.read_text()


def test_several_layouts_and_the_players_name_go_into_one_pdf(cli, out):
    cli("print", FIRST, "-o", out, "--layout", "roster,Blank-Cards", "--player", "Jo", "--no-notes")
    roster, blank = (page.extract_text() for page in PdfReader(out).pages)
    assert ("Player: Jo" in roster, "Blank cards" in blank) == (True, True)
