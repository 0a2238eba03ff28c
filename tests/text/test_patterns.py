"""No pattern of ours backtracks without end. One that does takes minutes here, where all the others take a second."""

import ast
import base64
import pkgutil
import random
import re
import subprocess
import sys
from collections import Counter
from importlib import import_module

import pytest

import audit
from audit.text.languages import LANGUAGES, pattern
from audit.text.lazy import LazyPattern
from tests.support import ROOT

LENGTH = 3000
HANG = 120  # seconds


def patterns():
    for language in LANGUAGES.values():
        yield from map(pattern, language.patterns)
    for module in pkgutil.walk_packages(audit.__path__, "audit."):
        if not module.name.startswith(("audit.__main__", "audit.examples")):
            found = vars(import_module(module.name)).values()
            compiled = (each for each in found if isinstance(each, re.Pattern | LazyPattern))
            yield from (each for each in compiled if isinstance(each.pattern, str))


def hard_texts(source):
    chance = random.Random(ascii(source))
    alphabet = sorted(set(re.sub(r"[\\()\[\]{}|?*+^$\ud800-\udfff]", "", source))) or ["a"]
    runs = ["a", "7", " ", "7a", "a-", "7 ", "7.", "a_", "一", "\n", *chance.sample(alphabet, min(len(alphabet), 4))]
    yield from ((run * LENGTH)[:LENGTH] + "\0" for run in runs)
    yield "".join(chance.choices(alphabet, k=LENGTH))
    yield "2031-" + "quarterly-review-" * (LENGTH // 17) + "v2.pdf"
    yield base64.b64encode(chance.randbytes(LENGTH)).decode()


def search_everything():
    for each in set(patterns()):
        print(ascii(each.pattern), flush=True)
        for text in hard_texts(each.pattern):
            each.fullmatch(text)
            each.findall(text)


def test_every_pattern_on_long_runs():
    command = [sys.executable, "-c", "from tests.text.test_patterns import *; search_everything()"]
    try:
        done = subprocess.run(command, cwd=ROOT, capture_output=True, timeout=HANG, check=True)
    except subprocess.TimeoutExpired as hung:
        raise AssertionError(f"it hangs: {ast.literal_eval(hung.stdout.splitlines()[-1].decode())}") from None
    assert len(done.stdout.splitlines()) > 200


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_pattern_is_defined_once_and_used(language):
    package = ROOT / "audit"
    files = list((package / "text" / language).glob("*patterns.py"))
    tables = [node for file in files for node in ast.walk(ast.parse(file.read_bytes())) if isinstance(node, ast.Dict)]
    names = Counter(key.value for table in tables for key in table.keys if key)
    source = "".join(file.read_text("utf-8") for file in package.rglob("*.py") if not file.stem.endswith("patterns"))
    assert names == Counter(LANGUAGES[language].patterns.keys())
    assert [name for name in names if f'"{name}"' not in source and f"'{name}'" not in source] == []


def test_a_long_file_name():
    name = "2031-regional-warehouse-inventory-reconciliation-overview-final-v3.xlsx"
    messages = [{"role": "user", "content": f"Is {name} there?"}, {"role": "assistant", "content": f"I see {name}."}]
    assert audit.check_answer(messages, [{"name": "find_file", "parameters": {}}]) == ()
