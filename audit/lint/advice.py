"""What lint can say. docs/lint.md lists the codes."""

from typing import NamedTuple

MENDS = {
    "many-jobs": "Make one tool for each job, so that each has its own schema, effect and permission.",
    "reads-and-writes": "Split it into a tool that reads and one that writes, so that only the write needs approval.",
    "free-text-enum": "List the values in an enum (a Literal in Python), so that the schema gate can check them.",
    "unlinked-enum": "Gloss each value in the argument's description, as in original=原路退回, or give it aliases.",
    "unlinked-switch": "Describe what it switches in your users' words, as in 是否自动续费.",
    "raw-input": "Offer narrow tools with typed arguments, or confine this one with an enum, a pattern or a rule.",
    "large-result": "Return only the fields that the model needs, or add paging; max_chars sets where a result is cut.",
    "unstable-result": "Leave out what changes by itself, or name it in noise=, so that recordings stay comparable.",
    "bare-exception": "Say what was wrong and what to do next: raise audit.ToolError or audit.ToolUnavailable.",
    "unknown-keyword": "Correct the spelling: a validator ignores a keyword that it does not know.",
    "undefined-required": "Define it under properties, or correct the name in required.",
    "unusable-schema": "Write it as valid JSON Schema, with every $ref inside it.",
    "rejected-name": "Use only letters, digits, _ and -, and at most 64 of them.",
    "reserved-name": "Say what it searches, as in search_orders.",
    "duplicate-name": "Give each tool a name of its own: a call cannot say which of the two it means.",
    "misspelt-parameters": "Put the schema under the key parameters.",
    "no-description": "Describe what the tool does and when to use it; a docstring is enough.",
    "too-many-tools": "Offer only the tools that a task needs: models choose worse from a long list.",
}


class Advice(NamedTuple):
    code: str
    tool: str
    message: str

    @property
    def mend(self) -> str:
        return MENDS[self.code]
