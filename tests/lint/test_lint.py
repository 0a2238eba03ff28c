import json

import pytest

from tests import traffic
from tests.support import EXAMPLES, audit, write

TEXT = {"type": "string"}


def advice(path):
    done = audit("lint", path, "--format", "json")
    found = json.loads(done.stdout)["findings"]
    assert done.exit_code == bool(found)
    assert all(each["mend"] for each in found)
    return {each["code"] for each in found}


def tool(name="do_it", description="Does one thing.", **properties):
    return traffic.function(name, {"type": "object", "properties": properties}, description)


@pytest.mark.parametrize(
    ("tools", "expected"),
    [
        ([tool(action={"enum": ["archive", "restore"]})], {"many-jobs"}),
        ([tool(action={"enum": ["get", "delete"]})], {"many-jobs", "reads-and-writes"}),
        ([tool(description="查询或修改订单。")], {"reads-and-writes"}),
        ([tool(size=TEXT | {"description": "One of small, medium, large"})], {"free-text-enum"}),
        ([tool(description="办理退款。", to={"enum": ["escrow", "guarantor"]})], {"unlinked-enum"}),
        ([tool(description="办理退款。", to={"enum": ["original", "wallet"]})], set()),  # the glossary has both
        (
            [tool(description="办理退款。", to={"enum": ["escrow", "guarantor"], "description": "去向：托管/担保人"})],
            set(),
        ),
        ([tool(description="办理退款。", to={"enum": ["alipay", "cash"]}, unit={"enum": ["liang", "gram"]})], set()),
        ([tool(to={"enum": ["original", "wallet"]}, renew={"type": "boolean"})], set()),
        ([tool(description="开通会员。", renew={"type": "boolean"})], {"unlinked-switch"}),
        ([tool(description="开通会员。", renew={"type": "boolean", "description": "是否自动续费"})], set()),
        ([tool(command=TEXT)], {"raw-input"}),
        ([tool(q=TEXT | {"description": "The SQL to run"})], {"raw-input"}),
        ([tool(file_path=TEXT)], {"raw-input"}),
        ([tool(n={"type": "integer", "maximun": 5})], {"unknown-keyword"}),
        ([tool(n={"type": "int"})], {"unusable-schema"}),
        ([traffic.function("a", {"properties": {"n": {}}, "required": ["m"]})], {"undefined-required"}),
        ([tool("查询.订单")], {"rejected-name"}),
        ([tool("search")], {"reserved-name"}),
        ([tool(), tool(city=TEXT)], {"duplicate-name"}),
        ([{"function": {"name": "a", "description": "b", "paramters": {}}}], {"misspelt-parameters"}),
        ([{"name": "a", "description": "b", "Parameter": {}}], {"misspelt-parameters"}),
        ([{"function": {"name": "a", "description": "b", "strict": True}}], set()),
        ([tool(description="")], {"no-description"}),
        ([tool(f"tool_{n}") for n in range(21)], {"too-many-tools"}),
        ([tool(city=TEXT | {"description": "A city, e.g. Lyon or Osaka"}, type=TEXT | {"enum": ["a", "b"]})], set()),
        ([tool(path=TEXT | {"pattern": "^docs/\\w+$"}, properties=TEXT)], set()),
    ],
)
def test_definitions(tools, expected):
    assert advice(write("tools.json", tools)) == expected


def test_faults_of_the_list_are_found_in_a_suite_and_in_a_log():
    tools = [tool(), tool(), {"function": {"name": "search", "description": "Finds.", "params": {}}}]
    write("tools.json", tools)
    for path in (write("audit.toml", 'tools = "tools.json"'), write("log.json", traffic.log(tools=tools))):
        assert advice(path) == {"duplicate-name", "reserved-name", "misspelt-parameters"}


def test_a_scenarios_own_tools_are_reviewed():
    write("tools.json", [tool(command=TEXT)])
    assert advice(write("audit.toml", '[scenario.a]\nuser = "Hi"\ntools = "tools.json"')) == {"raw-input"}


@pytest.mark.parametrize(
    ("results", "expected"),
    [
        (["长" * 5000], {"large-result"}),
        (['{"n": 1, "took": 3}', '{"n": 1, "took": 4}'], {"unstable-result"}),
        (["KeyError: 'weight'"], {"bare-exception"}),
        (["No such parcel. Check the number."] * 2, set()),
    ],
)
def test_results_in_recordings(results, expected):
    assert advice(write("log.jsonl", [traffic.log(result=result) for result in results])) == expected


@pytest.mark.parametrize("example", ["units", "orders", "starter"])
def test_the_examples_need_no_mending(example):
    assert advice(EXAMPLES / example / "audit.toml") == set()


def test_a_code_can_be_ignored_and_nothing_to_review_is_an_error():
    assert audit("lint", write("tools.json", [tool(command=TEXT)]), "--ignore", "raw-input").exit_code == 0
    assert audit("lint", write("other.json", {"a": 1})).exit_code == 2
