"""The HTML report, in a real browser."""

import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.report.test_reports import hostile_report
from tests.support import audit, write

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="no Chromium on the PATH: install Debian's chromium")


@pytest.fixture
def opened():
    """The browser lasts one test, since Playwright keeps an event loop running that other tests would trip over."""
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=CHROMIUM) as browser:
        troubles = []

        def open_page(html=None, **options):
            address = (
                write("report.html", (html or audit("demo", "--format", "html").stdout).encode()).resolve().as_uri()
            )
            page = browser.new_page(offline=True, **options)
            page.on("request", lambda request: request.url.startswith(address) or troubles.append(request.url))
            page.on("pageerror", lambda error: troubles.append(error))
            page.on("console", lambda message: troubles.append(message.text))
            page.goto(address)
            return page

        yield open_page
        assert troubles == []


def test_the_first_screen_has_the_verdict_the_origin_the_grid_and_the_guess(opened):
    page = opened(viewport={"width": 1280, "height": 720})
    for selector in ("h1", ".origin", "#grid table", ".guess .sentence"):
        box = page.locator(selector).bounding_box()
        assert box["y"] + box["height"] <= 720
    assert "not Bailian recordings" in page.inner_text(".origin")
    signs = page.locator("#grid a.cell").all_text_contents()
    assert (signs.count("✓"), signs.count("✓?"), signs.count("✕")) == (11, 1, 3)


def test_a_guess_leads_to_its_session_where_spans_are_tied_to_arguments(opened):
    page = opened()
    page.click(".guess a")
    session = page.locator(".session[open]:target")
    assert session.locator("mark").first.text_content().startswith("三点五")
    session.locator("mark").first.hover()
    assert any("value" in text for text in session.locator(".lit").all_text_contents())
    assert "km" in session.locator(".leaf.guessed").inner_text()


def test_filters(opened):
    page = opened()
    for verdict, code, shown in (
        ("fail", "", 3),
        ("", "guessed-argument", 1),
        ("fail", "guessed-argument", 0),
        ("", "", 15),
    ):
        page.select_option("[name=verdict]", verdict)
        page.select_option("[name=code]", code)
        assert page.locator(".session:visible").count() == shown


def test_light_and_dark_on_a_narrow_screen(opened):
    backgrounds = set()
    for scheme, language in (("light", "en"), ("dark", "zh")):
        html = audit("demo", "--format", "html", "--lang", language).stdout
        page = opened(html, viewport={"width": 360, "height": 700}, color_scheme=scheme)
        page.locator(".session").evaluate_all("sessions => sessions.forEach(session => session.open = true)")
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        backgrounds.add(page.evaluate("getComputedStyle(document.body).backgroundColor"))
    assert len(backgrounds) == 2


def test_text_stays_text(opened):
    page = opened(hostile_report("html"))
    assert "<script>x()</script>" in page.text_content("#sessions")
    assert (page.locator("script").count(), page.locator("img, a:not([href^='#'])").count()) == (1, 0)
