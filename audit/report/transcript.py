"""One session as a transcript for the terminal."""

from collections.abc import Iterator

from wcwidth import wcswidth

from audit.model.books import Entry
from audit.model.leaves import Leaf
from audit.model.session import GradedCall, Session
from audit.model.values import brief, call_text, path_text
from audit.report import terminal
from audit.report.escaping import one_line, visible
from audit.report.phrases import Phrases
from audit.report.story import story
from audit.report.terminal import Paint, padded

_MARGIN = 10


def render(session: Session, say: Phrases, colour: bool) -> str:
    paint = Paint(colour)
    verdict = say("expected" if session.expected_failure else session.verdict)
    facts = [session.scenario, session.model, say(session.origin), session.tokens and say("n-tokens", session.tokens)]
    lines = [
        f"{paint.strong(verdict.upper(), 'good' if session.verdict == 'pass' else 'bad')}  {one_line(session.name)}",
        paint.faint(" · ".join(fact for fact in facts if fact)),
    ]
    conversations = story(session)
    for number, beats in enumerate(conversations, 1):
        if len(conversations) > 1:
            lines += ["", paint.strong(say("conversation", number))]
        for beat in beats:
            message = beat.message
            earlier = [] if beat.calls else [call_text(call.name, call.arguments) for call in message.calls]
            if text := "\n".join(filter(None, [message.text, say("unseen") if message.unseen else "", *earlier])):
                lines += ["", _labelled(say(message.role), visible(text), paint)]
            for call, entry in beat.calls:
                lines += ["", *_books(call, entry, say, paint)]
    findings = terminal.findings_of(session, say, failing_only=False)
    ending = f"\n{paint.strong(say('findings'))}\n\n{terminal.render(findings, colour)}" if findings else ""
    return "\n".join(lines) + "\n" + ending


def _labelled(label: str, text: str, paint: Paint) -> str:
    return paint.strong(padded(label, _MARGIN)) + text.replace("\n", "\n" + " " * _MARGIN)


def _books(call: GradedCall, entry: Entry | None, say: Phrases, paint: Paint) -> Iterator[str]:
    values = [one_line(f"{path_text(leaf.path)} = {brief(leaf.value, 40)}") for leaf in call.provenance]
    width = max(map(wcswidth, values), default=0)
    sources = [
        f"  {padded(v, width)}  {_source(leaf, say, paint)}" for v, leaf in zip(values, call.provenance, strict=True)
    ]
    yield _labelled(say("proposed"), "\n".join([one_line(call_text(call.name, call.arguments)), *sources]), paint)

    gates = " · ".join(f"{say.gate(gate)} {say(f'gate-{state}')}" for gate, state in call.gates)
    reason = f"\n{call.outcome}: {one_line(call.reason)}" if call.reason else ""
    yield _labelled(say("decided"), (gates or say("not-judged")) + reason, paint)

    if entry:
        done = f"{call_text(entry.name, entry.arguments)}\n→ {entry.result}\n{entry.traceback or ''}"
    elif call.executed is None:
        done = say("no-result") if call.result is None else f"{say('not-proven')}\n{call.result}"
    else:
        done = say("not-run") + (f"\n{call.result}" if call.result and not call.reason else "")
    yield _labelled(say("executed"), visible(done.rstrip()), paint)


def _source(leaf: Leaf, say: Phrases, paint: Paint) -> str:
    if leaf.status == "guessed":
        return paint.strong(say("guessed"), "warn")
    evidence = f" ← {say(leaf.evidence.role)} {brief(leaf.evidence.text)}" if leaf.evidence else ""
    return one_line(say(leaf.status) + evidence + (f" ({leaf.working})" if leaf.working else ""))
