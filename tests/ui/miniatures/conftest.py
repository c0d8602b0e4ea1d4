import pytest
from PIL import Image


@pytest.fixture
def screen(shell):
    return shell.go("miniatures")


@pytest.fixture
def picture(tmp_path):
    def saved(name, colour="red"):
        Image.new("RGB", (60, 80), colour).save(tmp_path / name)
        return tmp_path / name

    return saved
