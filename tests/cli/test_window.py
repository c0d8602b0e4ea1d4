import subprocess
import sys

from PIL import Image

from crusade_manager.core.resources import toml_files


def test_a_screenshot_is_taken_without_a_display(tmp_path, monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    if sys.platform == "linux":
        monkeypatch.delenv("QT_QPA_PLATFORM")
    target, sample = tmp_path / "window.png", toml_files("samples", "iten")[0]
    command = [sys.executable, "-m", "crusade_manager", sample, "--screenshot", target]
    subprocess.run(command, check=True, timeout=60)
    with Image.open(target) as picture:
        assert picture.size == (1280, 720)


def test_a_broken_list_is_refused_and_nothing_is_stored(qapp, cli, tmp_path, workspace):
    broken = tmp_path / "broken.toml"
    broken.write_text('game = "iten"\n[[unit]]\ntype = "Inquisiter"\n')
    status, _, error = cli(broken, "--screenshot", tmp_path / "window.png")
    assert status == 2
    assert "broken.toml" in error
    assert workspace.documents("list") == []


def test_a_mistyped_command_is_refused(cli):
    status, _, error = cli("chekc")
    assert (status, "no such file or command" in error) == (2, True)
