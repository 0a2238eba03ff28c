"""A write to the very thing that the user told it to leave: `do not refund order A17`, A17 先别退."""

from audit.checks.values.answers import Objection
from audit.checks.values.value import Value
from audit.evidence import limits
from audit.evidence.action import Action
from audit.evidence.consent import prohibition_of
from audit.evidence.sources import Support
from audit.text.dialogue.stance import corrections_in
from audit.text.folding import fold


def forbidden(value: Value, support: Support | None) -> Objection | None:
    if support is None or not value.call.writes or not value.index.dialogue.prohibiting:
        return None
    prohibition = prohibition_of(Action(value.call.made, value.index))
    if prohibition is None or value.text not in fold(prohibition.words.quote):
        return None
    words = prohibition.words
    is_taken_back = corrections_in(words.source.text[words.end : words.end + limits.SHORT_TURN])
    return None if is_taken_back else Objection("contradicted", words)
