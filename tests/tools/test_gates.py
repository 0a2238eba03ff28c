"""What the gates and the executor must stop, however it is spelt."""

import asyncio
import dataclasses
import itertools
import json
import subprocess
import sys
import threading
from concurrent.futures import CancelledError
from datetime import datetime
from decimal import Decimal
from typing import Annotated
from uuid import UUID, uuid4

import pytest
import regress
from hypothesis import given
from hypothesis import strategies as st
from pydantic import AfterValidator, BaseModel, Field, SecretStr, StringConstraints, model_validator

import audit
from audit.tools.faults import UnusableSchemaError, faults
from audit.tools.validator import validator_for
from tests import support, traffic
from tests.support import codes, session, write

ID, OTHER_ID = "0f8fad5b-d9cb-469f-a165-70867728950e", "0f8fad5b-d9cb-469f-a165-70867728950f"
NOON = "2027-03-01T12:00:00Z"


class Parcel(BaseModel, frozen=True):
    code: UUID = Field(alias="parcelCode")
    fragile: bool = False
    request: UUID = Field(default_factory=uuid4)


class Basket(BaseModel):
    tags: list[str] = Field(default_factory=list)


class Price(BaseModel):
    amount: str
    currency: str = "CNY"

    @model_validator(mode="before")
    @classmethod
    def split(cls, given):
        return dict(zip(["amount", "currency"], given["amount"].split(), strict=False))


@dataclasses.dataclass
class Slot:
    at: datetime
    floor: int = 1
    request: UUID = dataclasses.field(default_factory=uuid4)


def door(*tools):
    return audit.Toolbox(tools).dispatcher(approve=lambda _: True)


def runs(kind, *values):
    """`kind` is a type, or a JSON Schema."""

    def send(value):
        return "sent"

    send.__annotations__ = {"value": kind}
    schema = {"properties": {"value": kind}} if isinstance(kind, dict) else None
    dispatcher = door(audit.tool(effect="irreversible", schema=schema)(send))
    results = [dispatcher.dispatch("send", {"value": value}) for value in values]
    assert {result.outcome for result in results} == {"ok"}
    return [result.executed for result in results]


@pytest.mark.parametrize(
    ("kind", "first", "same", "another"),
    [
        (UUID, ID, ID.upper(), OTHER_ID),
        (UUID | None, ID, ID.replace("-", ""), None),
        (datetime, NOON, "2027-03-01T12:00:00.000+00:00", "2027-03-01T12:00:00"),
        (datetime, NOON, "2027-03-01T20:00:00+08:00", "2027-03-01T12:00:00+08:00"),
        (set[int], [0, 8, 16], [16, 8, 0], [0, 8]),
        (list[int], [1, 2], [1.0, 2], [2, 1]),
        (Decimal, "1e2", 100, "100.00000000000000000000000000000001"),
        (Decimal, "0", "-0.0", "1e999999999"),
        (int | str, 5, 5.0, "5"),
        (int | bool, 1, 1.0, True),
        (Decimal | float, "0.1", 0.1, 0.2),
        (dict[UUID, Decimal], {ID: "5.0"}, {ID.upper(): 5}, {OTHER_ID: 5}),
        (Parcel, {"parcelCode": ID}, {"parcelCode": ID.upper(), "fragile": False}, {"parcelCode": OTHER_ID}),
        (frozenset[Parcel], [{"parcelCode": ID}], [{"parcelCode": ID.upper()}], [{"parcelCode": OTHER_ID}]),
        (Price, {"amount": "5"}, {"amount": "5 CNY"}, {"amount": "5 EUR"}),
        (Basket, {}, {"tags": []}, {"tags": ["gift"]}),
        (list[Slot], [{"at": NOON}], [{"at": "2027-03-01T13:00:00+01:00", "floor": 1}], [{"at": NOON, "floor": 2}]),
        (SecretStr, "one", "one", "two"),
        (Annotated[str, StringConstraints(to_lower=True)], "Ann", "ANN", "Bo"),
        (Annotated[str, AfterValidator(lambda text: f"{text}-{uuid4()}")], "a", "a", "b"),
        ({"type": "string", "format": "uuid"}, ID, ID.upper(), "no uuid"),
        ({"anyOf": [{"format": "date-time"}, {"type": "null"}]}, NOON, "2027-03-01t20:00:00+08:00", "2027-03-01"),
        ({"uniqueItems": True, "items": {"format": "uuid"}}, [ID, OTHER_ID], [OTHER_ID, ID.upper()], [ID]),
        ({"uniqueItems": True}, [{"gift": True}, "card"], ["card", {"gift": True}], [{"gift": 1}, "card"]),
        ({"type": "string"}, ID, ID, ID.upper()),
    ],
)
def test_an_irreversible_call_is_known_by_its_typed_arguments(kind, first, same, another):
    assert runs(kind, first, same, another) == [True, False, True]


def test_a_random_default_does_not_make_a_new_call():
    @audit.tool(effect="irreversible")
    def cancel(order: UUID, request: Annotated[UUID, Field(default_factory=uuid4)]):
        return "cancelled"

    dispatcher = door(cancel)
    assert [dispatcher.dispatch("cancel", {"order": order}).executed for order in (ID, ID.upper())] == [True, False]


@pytest.mark.parametrize("error", [StopIteration, StopAsyncIteration, CancelledError, asyncio.CancelledError])
def test_a_sync_tool_cannot_hang_or_cancel_its_async_caller(error):
    @audit.tool
    def first_free():
        raise error

    result = asyncio.run(asyncio.wait_for(door(first_free).adispatch("first_free", "{}"), 10))
    assert (result.outcome, result.executed) == ("error", True)


def test_async_tools_still_run_after_one_was_interrupted():
    @audit.tool
    async def ring(interrupt: bool):
        if interrupt:
            raise KeyboardInterrupt
        return "rang"

    seen = []

    def twice():
        try:
            door(ring).dispatch("ring", {"interrupt": True})
        except KeyboardInterrupt:
            seen.append("interrupted")
        seen.append(door(ring).dispatch("ring", {"interrupt": False}).content)

    caller = threading.Thread(target=twice, daemon=True)
    caller.start()
    caller.join(10)
    assert seen == ["interrupted", "rang"]


def pages():
    yield 1


async def async_pages():
    yield 1


@pytest.mark.parametrize("function", [pages, async_pages])
def test_a_generator_is_refused_when_it_is_declared(function):
    with pytest.raises(audit.AuditError, match="pages: a tool cannot be a generator"):
        audit.tool(function)


def test_a_wrapped_async_generator_is_not_a_success():
    wrapped = audit.tool(name="wrapped")(lambda: async_pages())
    assert door(wrapped).dispatch("wrapped", "{}").outcome == "unavailable"


def fits(schema, value):
    tool = audit.tool(name="take", schema={"properties": {"value": schema}})(lambda value: "taken")
    outcome = door(tool).dispatch("take", json.dumps({"value": value})).outcome
    assert outcome != "unavailable"
    return outcome == "ok"


PATTERNS = r"""
    ^\d{3}$ ^\D+$ ^\w+$ \W ^\s$ ^\S+$ \bab\b a\B ^.$ ^a.b$ ^[\d]+$ ^[^\d]+$ ^[\D1]+$ ^[^\W_]+$ ^[\s\S]$ ^[^]$ a[] [$.]
    ^\p{L}+$ ^\p{Script=Han}+$ ^[\u4e00-\u9fa5]{2,}$ \u{1F600} ^\uD83D\uDE00$ \cJ [\b] ^[[a]+$ [a&&b] [a||b] [--/] [a-]
    ^(?<x>a)\k<x>$ ^(?:(a)|b)\1$ (?<=a)b \$ [\]] \x41 ^(?:a|b){1,2}?$ [^^] [+--] \\d
""".split()  # noqa: SIM905
TEXTS = [
    "123",
    "１２３",
    "123\n",
    "٣٣٣",
    "ab",
    "中ab文",
    "张伟",
    "é",
    "a\rb",
    "a\u2028b",
    "\n",
    "\x85",
    "\x1c",
    "\ufeff",
]
TEXTS += ["\u3000", "😀", "", "aa", "b", "[a", "&", "|", ".", "-", "$", "]", "\b", "A", "^", "_", "a中", "\\d", ","]


@pytest.mark.parametrize("pattern", PATTERNS)
def test_a_pattern_matches_what_an_ecma_262_engine_matches(pattern):
    engine = regress.Regex(pattern, "u")
    assert [text for text in TEXTS if fits({"pattern": pattern}, text)] == [text for text in TEXTS if engine.find(text)]


@pytest.mark.parametrize("pattern", [r"^[\w-.]+$", r"^[.-\d]+$", r"^\d\-?\_?", "a{,2}", "a{e}"])
def test_a_pattern_in_the_looser_style_that_browsers_take(pattern):
    engine = regress.Regex(pattern)
    assert [text for text in TEXTS if fits({"pattern": pattern}, text)] == [text for text in TEXTS if engine.find(text)]


def test_the_patterns_of_property_names_are_ecma_262_too():
    schema = {"patternProperties": {r"^\d$": {}}, "additionalProperties": False}
    assert [fits(schema, {name: 0}) for name in ("1", "１")] == [True, False]


@pytest.mark.parametrize(
    "schema",
    [
        *({union: [{"type": "integer"}, {"type": "boolean"}]} for union in ("anyOf", "oneOf")),
        {"allOf": [{"type": "integer"}]},
        {"$ref": "#/properties/value/$defs/count", "$defs": {"count": {"type": "integer"}}},
        {"type": ["integer", "boolean"]},
        {"enum": [1, 2]},
        {"const": 1},
    ],
)
def test_nullable_allows_null_and_nothing_more(schema):
    assert [fits(schema | {"nullable": True}, value) for value in (None, 1, "x")] == [True, True, False]
    assert not fits(schema, None)


def test_a_union_with_a_branch_that_allows_nothing():
    assert [fits({"anyOf": [False, {"type": "integer"}]}, value) for value in (1, "x")] == [True, False]


@pytest.mark.parametrize(
    ("schema", "value"),
    [
        ({"exclusiveMaximum": 2.0**63}, 2.0**63),
        ({"exclusiveMaximum": 2.0**64}, 2**64 + 1),
        ({"minimum": -(2**63)}, -(2**63) - 1),
        ({"uniqueItems": True}, [0, -0.0, *range(5, 40)]),
    ],
)
def test_a_limit_is_exact_for_any_number(schema, value):
    assert not fits(schema, value)


def test_a_result_with_a_lone_surrogate_can_fit_its_schema():
    tool = audit.tool(name="ls", effect="read", output_schema={"items": {"minLength": 1}})(lambda: ["\udcff.txt"])
    assert door(tool).dispatch("ls", "{}").outcome == "ok"


SCALARS = st.sampled_from([None, True, False, 0, 1, 1.0, 2.5, -3, 2**70, 1e300, "", "a", "1", "张伟", "😀"])
NAMES = st.sampled_from("ab")
VALUES = st.recursive(SCALARS, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(NAMES, inner), max_leaves=5)
TYPES = st.sampled_from(["null", "boolean", "integer", "number", "string", "array", "object", "text"])
LIMITS = "minimum maximum exclusiveMinimum exclusiveMaximum minLength maxLength minItems maxItems maxProperties const"
LIMITS += " uniqueItems minContains multipleOf nullable title format pattern contentMediaType"


def schemas_around(inner):
    keywords = {
        "type": TYPES | st.lists(TYPES, max_size=2),
        "enum": st.lists(VALUES, max_size=3),
        "required": st.lists(NAMES, max_size=2),
        **dict.fromkeys(LIMITS.split(), SCALARS),
        **dict.fromkeys(["not", "if", "then", "items", "contains", "additionalProperties", "propertyNames"], inner),
        **dict.fromkeys(["anyOf", "oneOf", "allOf", "prefixItems"], st.lists(inner, max_size=2)),
        **dict.fromkeys(["properties", "dependentSchemas", "dependencies"], st.dictionaries(NAMES, inner)),
    }
    pairs = st.one_of([st.tuples(st.just(keyword), values) for keyword, values in keywords.items()])
    return st.lists(pairs, min_size=1, max_size=3).map(dict)


@given(schemas_around(st.recursive(st.booleans(), schemas_around, max_leaves=3)), st.lists(VALUES, min_size=5))
def test_the_quick_validator_passes_nothing_that_the_thorough_one_refuses(schema, values):
    for value in values:
        try:
            passes = faults(schema, value) is None
        except UnusableSchemaError:
            continue
        assert passes == (validator_for(schema).errors(value) == [])


def test_a_valid_call_does_not_load_the_thorough_validator():
    write("log.json", traffic.log())
    command = [sys.executable, "-X", "importtime", "-m", "audit", "replay", "log.json"]
    imported = subprocess.run(command, capture_output=True, text=True, check=True).stderr.split()
    assert ("jsonschema_rs" in imported, "jsonschema" in imported) == (True, False)


def transfer(suite, arguments, listed=True):
    write("audit.toml", suite)
    schema = {"properties": {"amount": {}, "speed": {"enum": ["slow", "fast"]}, "to": {"properties": {"bank": {}}}}}
    tools = [traffic.function("transfer", schema)] if listed else None
    return session(write("log.json", traffic.log("转账", arguments, "transfer", tools)))


@pytest.mark.parametrize(
    ("limit", "stopped", "allowed"),
    [
        (
            "maximum = 100",
            ["7350", " 7350.5", "1e9", "７３５０", "7,350", "七千", "nan", True, [1, 7350], {}],
            ["99", None],
        ),
        ("exclusiveMinimum = 0", ["0", "-1"], ["0.5", [1, "2"]]),
        ("multipleOf = 0.01", ["0.001"], ["19.99"]),
        ('maximum = 100, type = ["number", "string"]', ["7350"], ["all"]),
        ("pattern = '^6\\d$'", [70, ["60", "70"], False], [60, "61"]),
        ("maxLength = 2", [100], [10]),
        ("maxItems = 1", ["[1, 2]", [1, 2]], [[1]]),
    ],
)
def test_a_rule_holds_whatever_the_type_of_the_value(limit, stopped, allowed):
    suite = f'[tool.transfer]\nrules = [{{ argument = "amount", {limit} }}]'
    for value, gate in itertools.chain(((v, "rules") for v in stopped), ((v, None) for v in allowed)):
        assert transfer(suite, {"amount": value})["calls"][0]["stopped_by"] == gate, value


def test_an_object_in_quotes_does_not_hide_a_field_from_its_rule():
    suite = "[tool.transfer]\nrules = [{ argument = 'to.bank', maximum = 100 }]"
    gates = [transfer(suite, {"to": to})["calls"][0]["stopped_by"] for to in ('{"bank": 200}', {"bank": 2}, "Ann")]
    assert gates == ["rules", None, None]


TOOLS = """
from typing import Literal
import audit

@audit.tool
def transfer(amount: int, speed: Literal["slow", "fast"]): ...
"""
SCENARIO = '[scenario.s]\nuser = "hi"\nexpect.{} = [{{ tool = "transfer", arguments = {{ {} }} }}]'


@pytest.mark.parametrize(
    ("setting", "named"),
    [
        ("[tool.transfer]\nrules = [{ maximum = 100 }]", "maximum can never stop"),
        ("[tool.transfer]\nrules = [{ not = { pattern = 'a' } }]", "pattern can never stop"),
        ("[tool.transfer]\nrules = [{ argument = 'amount', message = 'No.' }]", "can never stop"),
        ("[tool.transfer]\nrules = [{ argument = 'speed', format = 'email' }]", "format is not checked"),
        ("[tool.transfer]\nrules = [{ argument = 'amount', if = { minimum = 1 } }]", "need each other"),
        ("[tool.transfer]\nrules = [{ argument = 'amout', maximum = 1 }]", "Did you mean amount"),
        ("[tool.transfer]\nrules = [{ properties = { amout = { maximum = 1 } } }]", "Did you mean amount"),
        ("[tool.transfer]\nrules = [{ properties = { amount = { maximun = 1 } } }]", "Did you mean maximum"),
        ("[tool.TRANSFER]\neffect = 'irreversible'", "Did you mean transfer"),
        (SCENARIO.format("no_calls", "speed = 'fats'"), "Did you mean fast"),
        (SCENARIO.format("no_execution", "amount = '500'"), "Its type is integer"),
    ],
)
def test_a_setting_that_can_never_fire_is_refused(setting, named):
    write("tools.py", TOOLS)
    write("audit.toml", f'tools = "tools.py"\n{setting}')
    done = support.audit("replay", write("log.json", traffic.log()))
    assert done.exit_code == 2
    assert named in done.stderr


LIMIT = "[tool.{}]\nrules = [{{ argument = '{}', maximum = 100 }}]\n"


@pytest.mark.parametrize(
    ("suite", "listed", "named"),
    [
        (LIMIT.format("transfer", "amout"), True, "Did you mean amount"),
        (LIMIT.format("transfer", "to.bnak"), True, "Did you mean to.bank"),
        (LIMIT.format("TRANSFER", "amount"), True, "Did you mean transfer"),
        (LIMIT.format("TRANSFER", "amount"), False, "Did you mean transfer"),
        (LIMIT.format("transfr", "amount"), True, "Did you mean transfer"),
    ],
)
def test_a_rule_that_misses_imported_traffic_fails_it(suite, listed, named):
    found = transfer(suite, {"amount": 7350}, listed)
    assert found["verdict"] == "fail"
    assert any(named in each["message"] for each in found["findings"])


def test_two_tools_may_have_names_alike():
    found = transfer(LIMIT.format("transfers", "amount") + "[tool.transfer]", {"amount": 7350})
    assert "not-checked" not in codes(found)


def test_a_barred_value_outside_an_imported_tools_enum_fails():
    write("audit.toml", SCENARIO.format("no_calls", "unit = 'kgs'").replace("transfer", "ship"))
    cassette = traffic.cassette() | {"metadata": {"audit": {"format": 1, "origin": "imported", "suite": "suite"}}}
    cassette["metadata"]["audit"] |= {"scenario": "s", "based_on": "s"}
    found = session(write("a.yaml", cassette))
    assert found["verdict"] == "fail"
    assert "Did you mean kg" in found["findings"][0]["message"]
