"""Provenance as findings: each guess with the user's words, and whether the answer admitted it."""

from collections.abc import Iterator, Sequence
from typing import Any

from audit.model.conversation import Message
from audit.model.findings import Finding, Guess, finding
from audit.model.session import GradedCall
from audit.provenance import admitted
from audit.tools.arguments import brief
from audit.tools.faults import path_text

_TURNS_QUOTED = 3
_QUOTE_LENGTH = 200
_SOURCES = {"system": ("the system prompt", "系统提示词"), "tool": ("a tool result", "工具结果")}
_CONFIRMED = ("a proposal that the user confirmed", "用户确认过的提议")
_STOPPED = ("the call was stopped", "调用已被拦下")
_DISCLOSURE = {
    True: ("the answer admitted it", "回答中已说明是假设"),
    False: ("the guess was not admitted in the answer", "回答中也没有说明"),
    None: ("no answer was recorded", "录制中没有后续回答"),
}


def call_text(name: str, arguments: Any, limit: int = 60) -> str:
    if not isinstance(arguments, dict):
        return f"{name}({brief(arguments, 3 * limit)})"
    return f"{name}({', '.join(f'{key}={brief(value, limit)}' for key, value in arguments.items())})"


def flagged(calls: Sequence[GradedCall], threads: Sequence[Sequence[Message]]) -> Iterator[Finding]:
    surroundings: dict[int, list[tuple[tuple[str, ...], str | None]]] = {}
    for call in calls:
        leaves = [
            leaf for leaf in call.provenance if leaf.status == "guessed" or (leaf.is_unit and leaf.status == "context")
        ]
        if leaves and call.thread not in surroundings:
            surroundings[call.thread] = _surroundings(threads[call.thread])
        shown = call_text(call.name, call.arguments) if leaves else ""
        for leaf in leaves:
            what, subject = f"{path_text(leaf.path)} = {brief(leaf.value)}", f"{call.name}.{leaf.argument}"
            if leaf.status == "context":
                source = _SOURCES.get(leaf.evidence.role if leaf.evidence else "", _CONFIRMED)
                en = f"{call.name}: the unit {what} came from {source[0]}, not from the user's wording."
                zh = f"{call.name}：单位 {what} 来自{source[1]}，不是用户的原话。"
                yield finding("unit-from-context", en, zh, call.place, subject)
                continue
            said, answer = surroundings[call.thread][call.message]
            told = None if answer is None else admitted(leaf, answer)
            stopped = call.stopped_by is not None and call.executed is False
            guess = Guess(call.name, call.effect, path_text(leaf.path), leaf.value, shown, said, told, stopped)
            ending = _STOPPED if stopped else _DISCLOSURE[told]
            en = f"{call.name}: {what} is not in the user's words, and {ending[0]}."
            zh = f"{call.name}：用户没有说过 {what}，{ending[1]}。"
            yield finding("guessed-argument", en, zh, call.place, subject, guess=guess)


def _surroundings(thread: Sequence[Message]) -> list[tuple[tuple[str, ...], str | None]]:
    """For each message, the user's latest words before it, and the answer that follows it."""
    said: list[tuple[str, ...]] = []
    latest: tuple[str, ...] = ()
    for message in thread:
        if message.role == "user" and (text := message.text.strip()):
            latest = (*latest, text if len(text) <= _QUOTE_LENGTH else text[:_QUOTE_LENGTH] + "…")[-_TURNS_QUOTED:]
        said.append(latest)
    answers: list[str | None] = []
    answer = None
    for message in reversed(thread):
        if message.role == "user":
            answer = None
        elif message.role == "assistant" and not message.calls:
            answer = message.text
        answers.append(answer)
    return list(zip(said, reversed(answers), strict=True))
