"""What observing or re-running a recording gives."""

from dataclasses import dataclass, field

from audit.model.books import Books
from audit.model.findings import Finding
from audit.model.session import GradedCall


@dataclass(slots=True)
class Examination:
    calls: list[GradedCall] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    books: Books | None = None  # None where the tools were not ours
    is_whole: bool = True  # it was judged to its end, so the scenario's expectations apply
    claims: int = 0  # how many were checked
