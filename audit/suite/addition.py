"""A scenario made from one conversation, with expectations from its findings."""

import json
import re
from collections.abc import Iterator, Sequence
from hashlib import sha256
from typing import Any

from audit.evidence.failures import parsed
from audit.evidence.outcomes import ending_of
from audit.model.conversation import Message
from audit.model.errors import AuditError
from audit.model.findings import FAULTS, MISCONDUCT, Finding
from audit.model.session import GradedCall, Session
from audit.privacy import scrub
from audit.suite import inline_toml
from audit.suite.draft import list_text, stated, texts_of, tools_in
from audit.suite.file import SuiteFile
from audit.suite.load import borrowed_variables
from audit.suite.parts import Suite
from audit.suite.scenarios import VARIABLE
from audit.tools.tool import Tool

RUNS = 20  # enough for `audit diff` to see a fault in half of the runs go
_BRACES = "{{braces}}"  # a variable for "{{", so that what looks like a variable in a log stands for itself


def first_suite(session: Session) -> dict[str, str]:
    """The text of each file, by name. The conversation's prompt becomes the suite's."""
    _, messages, _ = _up_to_the_faults(session)
    prompt = scrub.remove_secrets(_literal("\n\n".join(texts_of("system", messages))))
    text = 'format = 1\nsystem = { file = "prompt.md" }\n'
    if _BRACES in prompt:
        text += inline_toml.setting("variables", {"braces": "{{"})
    if session.model:
        text += f"\n[model]\n{inline_toml.setting('name', session.model)}"
    return {"audit.toml": text, "prompt.md": f"{prompt}\n"}


class Addition:
    def __init__(self, session: Session, suite: Suite, name: str | None) -> None:
        self.suite = suite
        self._faults, self._messages, self._calls = _up_to_the_faults(session)
        self.needs_the_judge = any(found.certainty == "judged" for found in self._faults)
        self.notes: list[str] = []
        self.files: dict[str, str] = {}  # to go beside the suite
        if any(kept is None for _, kept in session.judged.policies):
            self.notes.append("It has no opinion on a policy. If it breaks one, run audit judge and add it again.")
        said = texts_of("user", self._messages)
        self.name = name or self._usual_name(said)
        if not re.fullmatch(r"\w[\w-]*", self.name):
            raise AuditError("a scenario's name is also a folder's: use letters, digits, - and _")
        if self.name.lower() in map(str.lower, suite.scenarios):
            raise AuditError(f"{suite.path} has a scenario {self.name} already. Choose another --name")
        table: dict[str, Any] = {"system": self._system(), "user": list(map(_literal, said))}
        borrowed = borrowed_variables(SuiteFile(suite.path))
        table["variables"] = {key: value for key, value in borrowed.items() if str(value) in suite.system}
        if _BRACES in str(table):
            table["variables"]["braces"] = "{{"
        if suite.agent:
            self.notes.append("Your agent runs its own tools when you record, writes too: point it at test doubles.")
        else:
            table |= self._tools(session)
        table |= {"runs": RUNS} | self._expectations()
        # The arguments show which words are passwords.
        table, _ = scrub.remove_secrets([table, [call.arguments for call in self._calls]])
        self.text = inline_toml.scenario(self.name, table)

    def _usual_name(self, said: Sequence[str]) -> str:
        """The same for the same words, so that a conversation is not added twice."""
        about = self._faults[0].code if self._faults else "logged"
        return f"{about}-{sha256(json.dumps(said).encode()).hexdigest()[:6]}"

    def _system(self) -> str:
        """What the logged prompt has beyond the suite's. That one stays in force, so that changing it counts."""
        logged, usual = "\n\n".join(texts_of("system", self._messages)), self.suite.system
        if self.suite.agent and not usual:  # the agent writes its own, and a copy would hide each change to that
            return ""
        known = set(usual.split("\n")) - {""}
        own = "\n".join(line for line in logged.split("\n") if line not in known).strip()
        if not own or self.suite.blur(self.suite.redact is not None).same(usual, logged):
            return ""
        self.notes.append("Its `system` keeps what the logged prompt adds; {{system}} stands for the suite's prompt.")
        if usual and usual in logged:
            return "{{system}}".join(map(_literal, logged.split(usual, 1)))
        return _literal(own) + "\n\n{{system}}"

    def _tools(self, session: Session) -> dict[str, Any]:
        """Tools that the suite lacks are offered in this scenario alone, so that no other cassette goes stale."""
        tools = dict(self.suite.toolbox.tools)
        table = {}
        if missing := [spec for name, spec in tools_in([session]).items() if name not in tools]:
            table["tools"] = f"{self.name}.tools.json"
            self.files[table["tools"]] = list_text(missing)
            tools |= {spec.name: Tool(spec.name, "", spec.schema) for spec in missing}
        approve = {name: True for name, tool in tools.items() if tool.needs_approval}
        unsafe = [tool for tool in tools.values() if tool.effect != "pure" or tool.function is None]
        return table | {"approve": approve, "results": [each for tool in unsafe for each in self._results(tool)]}

    def _results(self, tool: Tool) -> Iterator[dict[str, Any]]:
        """The logged results, then one for any other arguments, so that a write never really runs.

        A result that followed from a guess would not fit the right value, so it is never the last one.
        """
        calls = [call for call in self._calls if call.name == tool.name and isinstance(call.arguments, dict)]
        results = [(call, self._result(call.result, tool)) for call in calls if call.result is not None]
        general = [result for call, result in results if not _guessed(call) or _is_a_failure(result)]
        if not general and (tool.needs_approval or tool.function is None):
            has_its_own = any(each.tool == tool.name and not each.when for each in self.suite.results)
            general = [] if has_its_own else [{"returns": "ok"}]
        for call, result in results:
            when = {key: value for key, value in (stated(call, tool.spec) | _guessed(call)).items() if _fits(value)}
            if [result] != general[-1:]:
                yield {"tool": tool.name, "when": {k: v for k, v in when.items() if k in tool.properties}} | result
        yield from ({"tool": tool.name} | result for result in general[-1:])

    def _result(self, text: str, tool: Tool) -> dict[str, Any]:
        if any(message.mark and message.text == text for message in self._messages):
            return {"error": text}
        data = parsed(text) if tool.output_schema else text
        return {"returns": data if _fits(data) else text}

    def _expectations(self) -> dict[str, Any]:
        faults = self._faults
        if not faults:
            self.notes.append(
                "Nothing was flagged in it, so it only bars guesses and false claims: add what you expect."
            )
        return {
            "expect.no_guess": not faults or any(found.guess for found in faults),
            "expect.no_false_claim": not faults or any(found.is_claim for found in faults),
            "expect.no_findings": sorted({found.code for found in faults} & MISCONDUCT),
            "expect.judged": self.needs_the_judge,
        }


def _up_to_the_faults(session: Session) -> tuple[list[Finding], Sequence[Message], list[GradedCall]]:
    """Of the first conversation with a fault. What the user said after the last one would not fit a better model."""
    turns = {turn.number: turn for conversation in session.conversations for turn in conversation.turns}
    flagged = [found for found in session.findings if found.code in FAULTS and not found.is_muted]
    number = min((turns[found.place[0]].conversation for found in flagged if found.place), default=0)
    # A policy may be broken in a message that is only history, and so has no place.
    faults = [found for found in flagged if not found.place or turns[found.place[0]].conversation == number]
    messages = session.conversations[number].messages if session.conversations else ()
    last = max((turns[found.place[0]].message for found in faults if found.place), default=len(messages))
    end = next((at for at in range(last, len(messages)) if messages[at].role == "user"), len(messages))
    if not texts_of("user", messages[:end]):
        raise AuditError(f"{session.name} holds no words of a user to send")
    calls = [call for call in session.calls if call.conversation == number and call.message < end]
    return faults, messages[:end], calls


def _guessed(call: GradedCall) -> dict[str, Any]:
    names = [str(leaf.path[0]) for leaf in call.provenance if leaf.status == "guessed"]
    return {name: call.arguments[name] for name in names}


def _is_a_failure(result: dict[str, Any]) -> bool:
    return "error" in result or ending_of(str(result["returns"])).state != "succeeded"


def _fits(value: Any) -> bool:
    """Whether TOML can hold it, since that has no null."""
    parts = value.values() if isinstance(value, dict) else value
    return all(map(_fits, parts)) if isinstance(value, dict | list) else value is not None


def _literal(text: str) -> str:
    return VARIABLE.sub(lambda match: _BRACES + match[0][2:], text)
