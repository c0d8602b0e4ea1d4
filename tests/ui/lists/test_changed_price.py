from crusade_manager.app.lists.files import samples
from tests.app.test_repriced_lists import stored_at


def test_a_list_that_costs_more_says_so_until_it_is_understood(user, shell, workspace):
    army = samples(workspace.editions, "rules-crusade")[0]
    page = shell.go("lists", stored_at(workspace, army, 84)).editor
    assert f"It cost 84 points and now costs {page.saved.price().total}." in page.notice.text.text()
    user.click("Understood")
    assert not page.notice.isVisible()
    user.keys("Ctrl+Z")
    assert page.notice.isVisible()
