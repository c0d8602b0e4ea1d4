import os

import pytest
from hypothesis import HealthCheck, settings

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

settings.register_profile(
    "quick",
    max_examples=40,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def library_path(tmp_path, monkeypatch):
    """No test touches the user's own library."""
    path = tmp_path / "library" / "library.sqlite"
    monkeypatch.setenv("CRUSADE_MANAGER_LIBRARY", str(path))
    return path


@pytest.fixture
def cli(capsys):
    """Runs the command line and gives (exit status, standard output, standard error)."""
    from crusade_manager.cli import main

    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        return (status, *capsys.readouterr())

    return run


@pytest.fixture
def workspace(library_path):
    from crusade_manager.app.workspace import Workspace

    opened = Workspace(library_path)
    yield opened
    opened.close()
