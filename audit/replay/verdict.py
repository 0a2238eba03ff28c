"""From a session's findings to its verdict."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from audit.model.findings import UNGRADED, Finding, finding
from audit.model.session import GradedCall, Session
from audit.model.values import brief
from audit.tools.gates.provenance import is_watched
from audit.tools.tool import Tool

if TYPE_CHECKING:
    from audit.suite.parts import Suite

FAIL_ON = ("guess", "claim", "policy")


def strictly(findings: Iterable[Finding], calls: Iterable[GradedCall], tools: Mapping[str, Tool]) -> Iterator[Finding]:
    """With `strict`, a call or a watched value that could not be checked fails its session."""
    for found in findings:
        yield replace(found, severity="error") if found.code == "not-checked" else found
    for call in calls:
        for leaf in call.provenance:
            if leaf.status == "unchecked" and call.name in tools and is_watched(leaf, tools[call.name]):
                subject = f"{call.name} {leaf.argument}"
                yield finding(
                    "not-checked.value", call.place, subject, severity="error", tool=call.name, value=leaf.text
                )


def with_verdict(
    session: Session, fail_on: Collection[str], suite: "Suite | None", expected_failures: Collection[str]
) -> Session:
    findings = [
        replace(found, severity="error") if _fails(found, call, fail_on, suite) else found
        for found, call in session.findings_with_calls()
    ]
    if "policy" in fail_on or (suite and suite.fail_on_policy):
        unjudged = [policy for policy, kept in session.judged.policies if kept is None]
        findings += [finding("not-judged.policy", None, policy, policy=brief(policy)) for policy in unjudged]
    errors = [found for found in findings if found.severity == "error"]
    if any(found.code in UNGRADED for found in findings):
        return replace(session, findings=tuple(findings), verdict="ungraded")
    if not errors:
        return session
    is_expected = all(found.code in expected_failures or found.is_excused for found in errors)
    return replace(session, findings=tuple(findings), verdict="fail", expected_failure=is_expected)


def _fails(found: Finding, call: GradedCall | None, fail_on: Collection[str], suite: "Suite | None") -> bool:
    """Whether the user has asked for this warning to fail its session."""
    if found.is_excused:
        return False
    if found.is_claim:
        return "claim" in fail_on or bool(suite and suite.fail_on_claim)
    if found.code == "policy-broken":
        return "policy" in fail_on or bool(suite and suite.fail_on_policy)
    if call is None or found.code not in ("guessed-argument", "declined-call"):
        return False
    chosen = "guess" in fail_on or (suite.fail_on_guess if suite else False)
    effect = call.effect or "write"  # a tool that nobody declared may do anything
    return chosen if isinstance(chosen, bool) else call.name in chosen or effect in chosen
