import pytest

from crusade_manager.core.sheet_parts import who_has


@pytest.mark.parametrize(
    ("everyone", "bearers", "remark"),
    [
        ("A", [0], "(A)"),
        ("ABC", [0, 1, 2], "(all)"),
        ("ABC", [0, 2], "(A and C)"),
        ("ABCD", [0, 1, 2], "(all but D)"),
        ("ABCC", [0, 1, 2], "(A, B and C)"),
        ("ABCDEFGHIJKLMNOPQR", range(9), "(A, B, C, D, E, F and 3 others)"),
    ],
)
def test_a_remark_names_who_has_a_rule_in_few_words(everyone, bearers, remark):
    assert who_has(dict(enumerate(everyone)), bearers) == f" {remark}"
