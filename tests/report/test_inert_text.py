"""Text that a CI runner would obey, and YAML's merge key."""

import json

import pytest
import yaml

from tests import traffic
from tests.support import audit, session, write

ORDERS = "::error::one\n  ::add-mask::two\n\u3000::stop-commands::three\nsee ##[error]four, ##vso[task.complete]"


def assert_inert(output):
    assert "four" in output
    assert not [line for line in output.splitlines() if line.lstrip().startswith("::")]
    assert "##[" not in output
    assert "##vso[" not in output


@pytest.mark.parametrize("command", [["show"], *(["replay", "--format", k] for k in ("text", "markdown", "json"))])
def test_a_conversation_gives_no_command_to_a_ci_runner(command):
    log = write("::error::log.json", traffic.log(ORDERS, result=ORDERS, answer=ORDERS))
    assert_inert(audit(*command, log).output)


def test_nor_does_a_name_or_a_message():
    name = "::error::##[error]four"
    log = write(f"{name}/a.json", traffic.log(name=name, tools=[traffic.function(name, {}, "")]))
    for command in (["lint", log], ["diff", name, name], ["replay", f"{name}.json"], ["show", log, "--suite", ORDERS]):
        assert_inert(audit(*command).output)


def test_nor_does_a_tools_result():
    write("tools.py", f"import audit\n@audit.tool(effect='pure')\ndef say(): return {ORDERS!r}")
    write("audit.toml", "tools = 'tools.py'")
    assert_inert(audit("call", "say", "{}").output)
    assert json.loads(audit("call", "say", "{}", "--format", "json").stdout)["result"] == ORDERS


@pytest.mark.parametrize("merge", ["<<: [*a, *b]", "<<: [*b, *a], unit: jin", "unit: jin, <<: *a", "'<<': *a, <<: *b"])
def test_a_merge_key_is_read_as_pyyaml_reads_it(merge):
    text = f"""
        a: &a {{weight: 7, unit: kg}}
        b: &b {{weight: 8, box: 1}}
        interactions:
        - request: {{method: POST, uri: '{traffic.URL}/messages', parsed_body: {{messages: []}}}}
          response:
            status: {{code: 200}}
            parsed_body: {{content: [{{type: tool_use, name: ship, input: &input {{{merge}}}}}]}}
        expected: *input
    """
    assert session(write("a.yaml", text))["calls"][0]["arguments"] == yaml.safe_load(text)["expected"]
