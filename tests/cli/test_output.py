import os
import subprocess
import sys
from pathlib import Path

import pytest

from crusade_manager.cli import main
from crusade_manager.core.resources import toml_files

LIST = str(toml_files("samples", "iten")[0])
FULL = Path("/dev/full")
needs_a_full_disk = pytest.mark.skipif(not FULL.exists(), reason="this system has no /dev/full")


@needs_a_full_disk
def test_output_to_a_full_disk_is_refused_in_one_line():
    command = [sys.executable, "-m", "crusade_manager", "check", LIST, "--json"]
    with FULL.open("w") as full:
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "standard output: cannot be written: no space left on device" in done.stderr


@needs_a_full_disk
@pytest.mark.parametrize("buffering", [1, -1], ids=["by line", "at the end"])
@pytest.mark.parametrize(
    "arguments",
    [
        ["--version"],
        ["odds", "--help"],
        ["odds", "iten", "survival", "--grit", "3"],
        ["campaign", "new", "Spring", "--game", "iten"],
    ],
)
def test_every_command_refuses_a_full_disk(arguments, buffering, capsys, monkeypatch):
    with FULL.open("w", buffering) as full, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", full)
        assert main(arguments) == 2
    assert "no space left on device" in capsys.readouterr().err


@needs_a_full_disk
def test_a_refusal_that_cannot_be_written_still_exits_with_2(monkeypatch):
    with FULL.open("w", 1) as full, monkeypatch.context() as patch:
        patch.setattr(sys, "stderr", full)
        assert main(["check", os.devnull]) == 2


def test_redirected_output_keeps_every_character(tmp_path):
    path = tmp_path / "list.toml"
    path.write_text('game = "iten"\nname = "Ζωή −1"\nfaction = "Enemies of Man"', "utf-8")
    command = [sys.executable, "-m", "crusade_manager", "check", path]
    assert "Ζωή −1".encode() in subprocess.run(command, capture_output=True).stdout


def test_a_closed_output_is_refused(capsys, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", None)
        assert main(["check", LIST]) == 2
    assert "standard output: cannot be written: it is closed" in capsys.readouterr().err
