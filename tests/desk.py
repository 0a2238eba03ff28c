"""A small suite, with ways to record it and to tamper with the recording, through the command line alone."""

import yaml

from tests.standin import Say
from tests.support import read, record, session, write

CASSETTE = "cassettes/s/1.yaml"
TOOLS = '''
from typing import Any

import audit

@audit.tool(effect="irreversible")
def pay(amount: int, to: str = "shop"):
    """Pay."""
    return "paid"

@audit.tool(effect="write")
def note(amount: int):
    """Keep a note."""
    return "noted"

def second_opinion(right):
    if right == "none":
        raise audit.ToolError("There is no such figure.")
    return 1 / 0 if right == "crash" else right

@audit.tool(effect="pure", oracle=second_opinion)
def work_out(result: Any, right: Any):
    """Give the result; the oracle gives the right one."""
    return result
'''


def recorded(*script, settings="", user="Pay 20, then 30", top=""):
    write("tools.py", TOOLS)
    write("audit.toml", f"tools = 'tools.py'\n{top}\n[scenario.s]\nuser = {user!r}\n{settings}\n")
    record([Say(turn) if isinstance(turn, str) else turn for turn in script], "--allow-writes")
    return session(CASSETTE)


def tampered(change):
    """`change` gets the three books."""
    document = yaml.safe_load(read(CASSETTE))
    change(document["metadata"]["audit"]["books"])
    return session(write(CASSETTE, document))


def errors(found):
    return [each["code"] for each in found["findings"] if each["severity"] == "error"]


def messages(found, code):
    return [each["message"] for each in found["findings"] if each["code"] == code]


def courses(found):
    return [(call["outcome"], call["stopped_by"], call["executed"]) for call in found["calls"]]
