import importlib.util
import io
import re
import shutil
import sys
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


class Machine:
    """Stands in for the programs that the launcher runs."""

    def __init__(self):
        self.commands = []
        self.failing = None
        self.complaint = ""

    def call(self, command, stderr=None, **_):
        self.commands.append(" ".join(map(str, command)))
        if self.failing and self.failing in command:
            if stderr:
                stderr.write(self.complaint.encode())
            return 1
        if command[1:3] == ["-m", "venv"]:
            shutil.rmtree(command[-1], ignore_errors=True)
            for python in (command[-1] / "bin/python", command[-1] / "Scripts/python.exe"):
                python.parent.mkdir(parents=True)
                python.touch()
        return 0

    def ran(self):
        commands, self.commands = self.commands, []
        return commands


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture
def machine():
    return Machine()


@pytest.fixture
def launch(tmp_path, monkeypatch, machine):
    checkout = tmp_path / "checkout"
    shutil.copytree(ROOT / "packaging", checkout / "packaging")
    shutil.copy(ROOT / "pyproject.toml", checkout)
    spec = importlib.util.spec_from_file_location("launch", ROOT / "packaging/launch.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    module.ROOT = checkout
    module.loads = lambda library: True
    monkeypatch.setattr(module.subprocess, "call", machine.call)
    monkeypatch.setattr(module.shutil, "which", lambda program: program)
    monkeypatch.delenv("CI", raising=False)
    return module


def test_the_first_run_installs_and_the_second_runs_nothing(launch, machine):
    launch.prepare(launch.APP)
    venv, pins, checkout = machine.ran()
    assert "-m venv" in venv
    assert pins.endswith("requirements.txt")
    assert "--editable" in checkout
    launch.prepare(launch.APP)
    assert machine.ran() == []


def test_only_what_is_new_or_changed_is_installed(launch, machine):
    launch.prepare(launch.APP)
    machine.ran()
    launch.prepare(launch.DEVELOPMENT)
    assert [Path(c.split()[-1]).name for c in machine.ran()] == ["requirements-test.txt"]
    (launch.ROOT / "packaging/requirements.txt").write_text("msgspec==1.0\n")
    launch.prepare(launch.DEVELOPMENT)
    assert [Path(c.split()[-1]).name for c in machine.ran()] == ["requirements.txt"]


def test_a_failed_install_is_reported_and_tried_again(launch, machine, capsys):
    machine.failing = "pip"
    assert launch.main(["test"]) == 2
    assert "pip could not install" in capsys.readouterr().err
    machine.failing = None
    machine.ran()
    launch.prepare(launch.APP)
    assert machine.ran()[0].endswith("requirements.txt")


NO_VERSION = "ERROR: No matching distribution found for PySide6_Essentials==6.12.1"
OS_ERROR = "ERROR: Could not install packages due to an OSError: "


@pytest.mark.parametrize(
    ("complaint", "cause"),
    [
        (f"WARNING: Retrying (Retry(total=0, connect=None))\n{NO_VERSION}", "needs the internet"),
        (f"Retry(total=0) [SSL: CERTIFICATE_VERIFY_FAILED]\n{NO_VERSION}", "was not trusted"),
        (NO_VERSION, "no PySide6_Essentials==6.12.1 for this system"),
        (f"WARNING: Retrying (Retry(total=4))\n{NO_VERSION}", "glibc 2.34"),
        (f"{OS_ERROR}[Errno 28] No space left on device", "The disk is full"),
        (f"{OS_ERROR}[WinError 5] Access is denied", "could not be written"),
        (f"{OS_ERROR}[WinError 206] The filename or extension is too long", "path is too long"),
        ("  ERROR: Failed building wheel for msgspec", "msgspec is not ready-made"),
        ("ERROR: Invalid requirement: '{a}'", "It said: Invalid requirement: '{a}'"),
        ("", "It named no cause"),
    ],
)
def test_a_failed_install_says_what_failed(launch, machine, capsys, complaint, cause):
    machine.failing, machine.complaint = "pip", complaint
    assert launch.main(["--version"]) == 2
    said, _, verdict = capsys.readouterr().err.rpartition("launch.py: ")
    assert complaint.strip() in said
    assert cause in verdict
    assert ("internet" in verdict) == ("internet" in cause)


def test_a_moved_checkout_gets_a_new_environment(launch, machine):
    launch.prepare(launch.APP)
    machine.ran()
    launch.ROOT = launch.ROOT.rename(launch.ROOT.with_name("moved"))
    launch.prepare(launch.APP)
    assert "venv --clear" in machine.ran()[0]


def test_every_check_runs_even_after_one_fails(launch, machine, capsys):
    launch.prepare(launch.DEVELOPMENT)
    machine.ran()
    machine.failing = "mypy"
    assert launch.main(["test", "-k", "dice"]) == 1
    endings = ("check .", "format --check .", "mypy", "lint-imports", "-n auto -k dice")
    assert all(c.endswith(end) for c, end in zip(machine.ran(), endings, strict=True))
    assert "Failed: mypy" in capsys.readouterr().err


def test_bench_runs_each_script_or_those_named(launch, machine):
    folder = launch.ROOT / "tests/benchmarks"
    folder.mkdir(parents=True)
    for name in ("start.py", "edit.py", "_shared.py"):
        (folder / name).touch()
    assert launch.main(["bench"]) == 0
    assert [Path(c.split()[-1]).stem for c in machine.ran()[-2:]] == ["edit", "start"]
    assert launch.benchmarks(["start"]) == [folder / "start.py"]
    assert launch.main(["bench", "stop"]) == 2


@pytest.mark.parametrize("command", [["try-windows"], ["try-linux"], ["try-linux", "wheel"]])
def test_a_trial_runs_its_script_and_fails_with_it(launch, machine, capsys, command):
    script = launch.ROOT / "packaging/installers" / f"{command[0].replace('-', '_')}.py"
    assert script.exists()
    assert launch.main(command) == 0
    assert machine.ran()[-1].endswith(" ".join([str(script), *command[1:]]))
    machine.failing = script
    assert launch.main(command) == 1
    assert f"Failed: {command[0]}" in capsys.readouterr().err


def test_an_old_python_is_told_so(launch, machine, capsys):
    launch.OLDEST_PYTHON = (sys.version_info.major + 1, 0)
    assert launch.main([]) == 2
    assert "or later is needed" in capsys.readouterr().err
    assert machine.ran() == []


@pytest.mark.parametrize(
    ("arguments", "window"),
    [
        ([], True),
        (["--library", "my.sqlite"], True),
        (["--screenshot", "out.png"], True),
        ([__file__], True),
        (["check", __file__], False),
        (["--library=my.sqlite", "print", __file__], False),
    ],
)
def test_only_the_window_needs_qt(launch, arguments, window):
    assert launch.opens_window(arguments) is window


def test_x11_libraries_are_needed_only_with_a_display(launch):
    cursor = "libxcb-cursor.so.0"
    assert cursor in launch.window_libraries({"DISPLAY": ":0"})
    assert cursor not in launch.window_libraries({})
    assert cursor not in launch.window_libraries({"DISPLAY": ":0", "QT_QPA_PLATFORM": "offscreen"})


@pytest.mark.skipif(sys.platform != "linux", reason="other systems' wheels are complete")
@pytest.mark.parametrize(
    ("typed", "root", "unattended", "installs"),
    [
        ("\n", False, False, True),
        ("n\n", True, True, False),
        ("", True, True, False),
        (None, True, True, True),
        (None, True, False, False),
        (None, False, True, False),
    ],
)
def test_missing_libraries_are_named_and_offered(
    launch, machine, monkeypatch, capsys, typed, root, unattended, installs
):
    launch.loads = lambda library: library != "libEGL.so.1"
    launch.is_root = lambda: root
    monkeypatch.setattr(sys, "stdin", io.StringIO() if typed is None else Terminal(typed))
    launch.provide_libraries(launch.QT_LIBRARIES, unattended)
    assert "apt-get install libegl1\n" in capsys.readouterr().err
    commands = machine.ran()
    assert any(command.endswith("install --yes libegl1") for command in commands) is installs
    assert all(command.startswith("sudo") is not root for command in commands)


def test_every_dependency_is_pinned():
    def names(lines):
        return {re.match(r"[\w-]+", line)[0].lower().replace("_", "-") for line in lines}

    def pinned(file):
        lines = (ROOT / "packaging" / file).read_text().splitlines()
        pins = [line for line in lines if not line.startswith("#")]
        assert all(re.fullmatch(r"[\w-]+==[\w.]+(; .+)?", pin) for pin in pins)
        return names(pins)

    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert names(project["dependencies"]) <= pinned("requirements.txt")
    assert names(project["optional-dependencies"]["test"]) <= pinned("requirements-test.txt")
