import pytest

from crusade_manager.core.words import first_few, listed_briefly


@pytest.mark.parametrize(
    ("names", "few", "brief"),
    [
        ("", [], ""),
        ("abc", [*"abc"], "a, b and c"),
        ("abcd", [*"abc", "1 more"], "a, b and 2 more"),
    ],
)
def test_names_past_the_first_few_are_counted(names, few, brief):
    assert first_few([*names], 3) == few
    assert listed_briefly([*names], 3) == brief
