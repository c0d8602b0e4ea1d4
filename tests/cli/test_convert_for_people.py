"""`convert` to a post, a page and a picture."""

import json
import subprocess
import sys

from PIL import Image

from crusade_manager.core.resources import RESOURCES

SAMPLE = RESOURCES / "samples" / "iten" / "the-quiet-hand.toml"


def test_each_form_is_written_without_qt(cli, tmp_path):
    script = (
        "import sys; from crusade_manager.cli import main\n"
        "for out in sys.argv[2:]: assert main(['convert', sys.argv[1], out]) == 0\n"
        "assert 'PySide6' not in sys.modules"
    )
    post, page, picture = (tmp_path / f"list.{end}" for end in ("md", "html", "PNG"))
    command = [sys.executable, "-c", script, SAMPLE, post, page, picture]
    subprocess.run(command, check=True, cwd=RESOURCES.parent)
    assert post.read_text("utf-8").startswith("## The Quiet Hand\n")
    assert "<h1>The Quiet Hand</h1>" in page.read_text("utf-8")
    assert Image.open(picture).format == "PNG"
    checked = [json.loads(cli("check", path, "--json")[1]) for path in (SAMPLE, post)]
    assert checked[0] == checked[1]


def test_a_list_too_long_for_a_picture_is_refused(cli, tmp_path):
    notes = "line\\n" * 600
    source = tmp_path / "long.toml"
    source.write_text(f'game = "iten"\nfaction = "Enemies of Man"\nnotes = "{notes}"')
    status, _, error = cli("convert", source, tmp_path / "long.png")
    assert status == 2
    assert "too long for one picture" in error
    assert not (tmp_path / "long.png").exists()
