import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.support import audit

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
SCREEN = {"width": 1280, "height": 720}


@pytest.fixture
def opened(tmp_path):
    """Runs `audit` and opens its report. The browser lasts one test, since Playwright keeps an event loop running."""
    assert CHROMIUM, "no Chromium on the PATH: run .ci/browser, which installs it"
    report = tmp_path / "out" / "report.html"
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=CHROMIUM) as browser:
        troubles = []

        def open_page(*arguments, **options):
            audit(*arguments, "--output", report)
            address = report.as_uri()
            options = {"viewport": SCREEN, "permissions": ["clipboard-read", "clipboard-write"]} | options
            page = browser.new_page(offline=True, **options)
            page.set_default_timeout(15_000)
            page.on("request", lambda request: request.url.startswith(address) or troubles.append(request.url))
            page.on("pageerror", lambda error: troubles.append(error))
            page.on("console", lambda message: troubles.append(message.text))
            page.goto(address)
            return page

        yield open_page
        assert troubles == []
