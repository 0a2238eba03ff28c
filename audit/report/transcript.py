"""One session as a transcript for the terminal."""

from collections.abc import Iterator

from click import unstyle

from audit.model.books import Entry
from audit.model.leaves import Leaf
from audit.model.session import GradedCall, Session
from audit.model.values import brief, call_text, path_text
from audit.report import terminal
from audit.report.blocks import Tone, width
from audit.report.escaping import one_line, visible
from audit.report.outline import findings_of
from audit.report.phrases import Phrases
from audit.report.story import Beat, story
from audit.report.terminal import faint, padded, strong

_MARGIN = 10
_TONES: dict[str, Tone] = {"pass": "good", "review": "warn"}


def render(session: Session, say: Phrases, colour: bool) -> str:
    lines = list(_heading(session, say))
    conversations = story(session)
    for number, beats in enumerate(conversations, 1):
        if len(conversations) > 1:
            lines += ["", strong(say("conversation", number))]
        for beat in beats:
            if text := _words(beat, say):
                lines += ["", _labelled(say(beat.message.role), visible(text))]
            for call, entry in beat.calls:
                lines += [
                    "",
                    _labelled(say("proposed"), _proposed(call, say)),
                    _labelled(say("decided"), _decided(call, say)),
                    _labelled(say("executed"), visible(_executed(call, entry, say).rstrip())),
                ]
    text = "\n".join(lines) + "\n"
    if findings := findings_of(session, say, failing_only=False):
        text += f"\n{strong(say('findings'))}\n\n{terminal.render(findings, colour)}"
    return text if colour else unstyle(text)


def _heading(session: Session, say: Phrases) -> Iterator[str]:
    verdict = say.session_verdict(session)
    yield f"{strong(verdict.upper(), _TONES.get(session.state, 'bad'))}  {one_line(session.title)}"
    tokens = say("n-tokens", session.tokens) if session.tokens else ""
    yield faint(" · ".join(filter(None, [session.scenario, session.model, say(session.origin), tokens])))


def _words(beat: Beat, say: Phrases) -> str:
    message = beat.message
    parts = [message.text]
    if message.unseen or message.gap:
        parts.append(say("unseen"))
    if not beat.calls:  # calls that were not graded have no books to show
        parts += [call_text(call.name, call.arguments) for call in message.calls]
    return "\n".join(part for part in parts if part)


def _labelled(label: str, text: str) -> str:
    return strong(padded(label, _MARGIN)) + text.replace("\n", "\n" + " " * _MARGIN)


def _proposed(call: GradedCall, say: Phrases) -> str:
    values = [one_line(f"{path_text(leaf.path)} = {brief(leaf.value, 40)}") for leaf in call.provenance]
    columns = max(map(width, values), default=0)
    lines = [one_line(call.text)]
    for value, leaf in zip(values, call.provenance, strict=True):
        lines.append(f"  {padded(value, columns)}  {_provenance(leaf, say)}")
    return "\n".join(lines)


def _decided(call: GradedCall, say: Phrases) -> str:
    gates = [f"{say.gate(gate)} {say(f'gate-{state}')}" for gate, state in call.gates]
    text = " · ".join(gates) or say("not-judged")
    if call.reason:
        text += f"\n{say(f'outcome-{call.outcome}')}: {one_line(say.text(call.reason))}"
    return text


def _executed(call: GradedCall, entry: Entry | None, say: Phrases) -> str:
    if entry:
        result = entry.result and say.text(entry.result)
        return f"{call_text(entry.name, entry.arguments)}\n→ {result}\n{entry.traceback or ''}"
    if call.executed is None:
        return say("no-result") if call.result is None else f"{say('not-proven')}\n{call.result}"
    if call.result and not call.reason:
        return f"{say('not-run')}\n{say.text(call.result)}"
    return say("not-run")


def _provenance(leaf: Leaf, say: Phrases) -> str:
    if leaf.status == "guessed":
        objection = f" {leaf.objection.in_(say.language)}" if leaf.objection else ""
        certainty = say("aside", aside=say(f"certainty-{leaf.certainty}")) if leaf.certainty else ""
        return strong(say("guessed"), "warn") + certainty + one_line(objection)
    text = say(leaf.status)
    if leaf.reason:
        text += say("aside", aside=say.reason(leaf.reason))
    if leaf.evidence:
        text += f" ← {say(leaf.evidence.role)} {brief(leaf.evidence.text)}"
    if leaf.working:
        text += say("aside", aside=say.text(leaf.working))
    return one_line(text)
