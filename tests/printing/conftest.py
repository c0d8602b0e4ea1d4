"""A phone: Chromium at 360 pixels, with no network."""

import shutil

import pytest

CHROMIUM = shutil.which("chromium")
QUIET = (
    "--disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync"
)


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        pytest.skip("the page for a phone is tested in chromium, which is not on PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET.split())


@pytest.fixture(params=[False, True], ids=["scripts off", "scripts on"])
def scripts(request):
    return request.param


@pytest.fixture
def phone(browser, scripts, tmp_path):
    """Opens a page's text from a file. The page must ask for nothing else, and raise no error."""
    size = {"width": 360, "height": 740}
    context = browser.new_context(viewport=size, java_script_enabled=scripts, offline=True)
    page, path, requests, errors = context.new_page(), tmp_path / "page.html", set(), []
    page.on("request", lambda request: requests.add(request.url))
    page.on("console", lambda message: errors.append(message.text))
    page.on("pageerror", lambda error: errors.append(error))

    def opened(text):
        path.write_text(text, "utf-8")
        page.goto(path.as_uri())
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        return page

    yield opened
    context.close()
    assert {url for url in requests if not url.startswith("data:")} == {path.as_uri()}
    assert not errors
