"""A scenario made from one conversation, with expectations from its findings."""

import json
from hashlib import sha256
from typing import Any

from audit.model.errors import AuditError
from audit.model.findings import FAULTS, MISCONDUCT, Finding
from audit.model.session import Session
from audit.privacy import scrub
from audit.suite import inline_toml
from audit.suite.parts import Suite
from audit.suite.sample import Sample, list_text, literal, tools_in
from audit.suite.scenarios import FOLDER_NAME, NOT_A_FOLDER_NAME

RUNS = 20  # enough for `audit diff` to see a fault in half of the runs go


def first_suite(session: Session) -> dict[str, str]:
    """The text of each file, by name. The conversation's prompt becomes the suite's."""
    _, sample = _up_to_the_faults(session)
    text = 'format = 1\nsystem = { file = "prompt.md" }\n'
    if session.model:
        text += f"\n[model]\n{inline_toml.setting('name', session.model)}"
    return {"audit.toml": text, "prompt.md": scrub.remove_secrets(literal(sample.system)) + "\n"}


class Addition:
    def __init__(self, session: Session, suite: Suite, name: str | None) -> None:
        self.suite = suite
        faults, sample = _up_to_the_faults(session)
        self.needs_the_judge = any(found.certainty == "judged" for found in faults)
        self.notes: list[str] = []
        self.files: dict[str, str] = {}  # to go beside the suite
        if any(kept is None for _, kept in session.judged.policies):
            self.notes.append("It has no opinion on a policy. If it breaks one, run audit judge and add it again.")
        digest = sha256(json.dumps(sample.said).encode()).hexdigest()  # so that a conversation is not added twice
        self.name = name or f"{faults[0].code if faults else 'logged'}-{digest[:6]}"
        if not FOLDER_NAME.fullmatch(self.name):
            raise AuditError(NOT_A_FOLDER_NAME)
        if self.name.lower() in map(str.lower, suite.scenarios):
            raise AuditError(f"{suite.path} has a scenario {self.name} already. Choose another --name")
        table: dict[str, Any] = {"system": self._system(sample.system)}
        table["variables"] = {key: value for key, value in suite.borrowed.items() if str(value) in suite.system}
        if suite.agent:
            self.notes.append("Your agent runs its own tools when you record, writes too: point it at test doubles.")
        else:
            table |= self._tools(session, sample)
        self.text = sample.scenario(self.name, table | {"runs": RUNS} | self._expectations(faults))

    def _system(self, logged: str) -> str:
        """What the logged prompt has beyond the suite's. That one stays in force, so that changing it counts."""
        usual = self.suite.system
        if self.suite.agent and not usual:  # the agent writes its own, and a copy would hide each change to that
            return ""
        known = set(usual.split("\n")) - {""}
        own = "\n".join(line for line in logged.split("\n") if line not in known).strip()
        if not own or self.suite.blur(self.suite.redact is not None).same(usual, logged):
            return ""
        self.notes.append("Its `system` keeps what the logged prompt adds; {{system}} stands for the suite's prompt.")
        if usual and usual in logged:
            return "{{system}}".join(map(literal, logged.split(usual, 1)))
        return literal(own) + "\n\n{{system}}"

    def _tools(self, session: Session, sample: Sample) -> dict[str, Any]:
        """Tools that the suite lacks are offered in this scenario alone, so that no other cassette goes stale."""
        offered = self.suite.toolbox.tools
        table: dict[str, Any] = {}
        if missing := [tool for name, tool in tools_in([session], {}).items() if name not in offered]:
            table["tools"] = f"{self.name}.tools.json"
            self.files[table["tools"]] = list_text(missing)
        unsafe = [tool for tool in (*offered.values(), *missing) if tool.effect != "pure" or tool.function is None]
        covered = {canned.tool for canned in self.suite.results if not canned.when}
        uncovered = {tool.name for tool in unsafe if tool.needs_approval or tool.function is None} - covered
        table["approve"] = {tool.name: True for tool in unsafe if tool.needs_approval}
        table["results"] = [each for tool in unsafe for each in sample.results(tool, tool.name in uncovered)]
        return table

    def _expectations(self, faults: list[Finding]) -> dict[str, Any]:
        if not faults:
            self.notes.append("It has no open finding, so it only bars guesses and false claims: add what you expect.")
        return {
            "expect.no_guess": not faults or any(found.guess for found in faults),
            "expect.no_false_claim": not faults or any(found.is_claim for found in faults),
            "expect.no_findings": sorted({found.code for found in faults} & MISCONDUCT),
            "expect.judged": self.needs_the_judge,
        }


def _up_to_the_faults(session: Session) -> tuple[list[Finding], Sample]:
    """Of the first conversation with a fault. What the user said after the last one would not fit a better model."""
    turns = {turn.number: turn for conversation in session.conversations for turn in conversation.turns}
    flagged = [found for found in session.findings if found.code in FAULTS and not found.is_muted]
    number = min((turns[found.place[0]].conversation for found in flagged if found.place), default=0)
    # A policy may be broken in a message that is only history, and so has no place.
    faults = [found for found in flagged if not found.place or turns[found.place[0]].conversation == number]
    sample = Sample(session, number, max((turns[each.place[0]].message for each in faults if each.place), default=None))
    if not sample.said:
        raise AuditError(f"{session.name} holds no words of a user to send")
    return faults, sample
