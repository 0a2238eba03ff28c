"""The docs' samples run, their links lead somewhere, and their lists of codes are whole."""

import re
import sys

import pytest

from audit.lint.advice import MENDS
from audit.model.findings import CODES
from tests.standin import KEY, Say, StandIn, call
from tests.support import ROOT, audit, read, replay, write

PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")])
SAMPLE = re.compile(r"^```(python|toml|ini|jsonl)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def model(request):
    if request.get("tools") and request["messages"][-1]["role"] == "user":
        return call("quote_shipping", weight=4, unit="jin")
    return Say(request["messages"][-1]["content"])


@pytest.mark.parametrize("page", [page for page in PAGES if SAMPLE.search(read(page))], ids=lambda page: page.name)
def test_samples_run(page, pytester, monkeypatch):
    """In order, in a new project. A sample that starts with a comment naming a file becomes that file."""
    audit("init")
    pytester.syspathinsert()
    names = {}
    with StandIn(model) as server:
        monkeypatch.setenv("DASHSCOPE_API_KEY", KEY)
        monkeypatch.setenv("DASHSCOPE_BASE_URL", server.url)
        for language, text in SAMPLE.findall(read(page)):
            named = re.match(r"# (\w+\.\w+)\n", text)
            if language == "toml":
                assert audit("replay", write("sample.jsonl", ""), "--suite", write("sample.toml", text)).stdout
            elif language == "jsonl":
                assert replay(write("sample.jsonl", text))["summary"]["guesses"] == 1
            elif named:
                write(named[1], text)
            else:
                exec(compile(text, str(page), "exec"), names)
    if "dispatcher" in names:
        assert names["reply"].content == '{"price_yuan": 12.0}'
    if "pytest" in read(page):
        assert pytester.run(sys.executable, "-m", "pytest").ret == 0


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    links = re.findall(r"\]\((?!http)([^)]+)\)", SAMPLE.sub("", read(page)))
    for file, _, anchor in (link.partition("#") for link in links):
        target = page.parent / file if file else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.+)", read(target), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def test_every_code_is_documented():
    rows = re.findall(r"^\| `([\w-]+)` \| ([a-z]+)\S* \| (\w+) \|", read(ROOT / "docs/findings.md"), re.MULTILINE)
    assert {code: (severity, look) for code, severity, look in rows} == CODES
    assert set(re.findall(r"^\| `([\w-]+)`", read(ROOT / "docs/lint.md"), re.MULTILINE)) == MENDS.keys()


@pytest.mark.parametrize(("page", "language"), [("README.md", "en"), ("README.zh.md", "zh")])
def test_the_readme_shows_what_the_demo_prints(page, language):
    shown = re.search(r"```text\n(.*?)```", read(ROOT / page), re.DOTALL)[1]
    assert audit("demo", "--lang", language).stdout.startswith(shown)
