"""The assistant has put this action, with these values, to the user, and the user has said yes."""

from collections.abc import Iterator, Sequence

from audit.checks.values import Tracer
from audit.evidence.action import Action, Argument
from audit.evidence.consent import Agreement, agreement_to, refusal_of
from audit.evidence.passage import spoken
from audit.messages import words
from audit.model.conversation import Message
from audit.model.leaves import Leaf
from audit.text.folding import sentences, spaced_name
from audit.text.languages import pattern
from audit.tools.gates.attempt import Attempt, Stop, shown, without_history
from audit.tools.gates.consent import reason_for


def check(attempt: Attempt) -> Stop | None:
    if attempt.tool is None or not attempt.tool.confirm or attempt.fault:
        return None
    action = attempt.action
    if action is None:
        return without_history()
    if refusal := refusal_of(action):
        return Stop("denied", reason_for(refusal))
    agreement = agreement_to(action)
    if agreement is None and action.evidence.has_gap and action.call.turn < 2:
        return without_history()
    if agreement is None or _is_spent(agreement, action):
        return Stop("needs_approval", words("refusals.unconfirmed.missing", tool=attempt.name))
    if unshown := list(_unshown(action, agreement, attempt.leaves())):
        return Stop("needs_approval", words("refusals.unconfirmed.other-values", values=shown(*unshown)))
    return None


def _is_spent(yes: Agreement, action: Action) -> bool:
    """Whether a call with the same shown values has already acted on this yes."""
    evidence = action.evidence
    since = [call for call in evidence.calls_since(yes.exchange.reply.message) if not evidence.is_pending(call)]
    return any(
        Action(call, evidence).named_in(yes.shown) == action.named_in(yes.shown)
        for call in (*since, *action.finished)
        if call.name == action.call.name and call.ending.state in ("succeeded", "partial", "uncertain")
    )


def _unshown(action: Action, yes: Agreement, leaves: Sequence[Leaf]) -> Iterator[Leaf]:
    """The user may add a value, or change one, in the reply itself."""
    reply = yes.exchange.reply.text
    seen = f"{yes.shown}\n{reply}"
    arguments = {argument.path: argument for argument in action.arguments}
    given = _stated_in(seen, action) | _unchanged(action)
    sums = _sums_proposed(yes.shown, action)
    for leaf in leaves:
        argument = arguments.get(leaf.path)
        if leaf.status == "guessed" and (leaf.rival or leaf.certainty == "exact" or type(leaf.value) in (int, float)):
            yield leaf
        elif argument and leaf.status != "default":
            is_another_sum = sums and argument.is_a_sum and not argument.is_written_in(f"{sums}\n{reply}")
            if is_another_sum or (leaf.path not in given and _is_missing(argument, seen)):
                yield leaf


def _sums_proposed(offer: str, action: Action) -> str:
    """Of the offer's amounts of money, those beside the action's verb, and then beside its other values."""
    lines = [(line, found) for line in sentences(offer) if (found := _money_in(line))]
    others = [argument for argument in action.arguments if not argument.is_number]
    is_final = pattern("grand_total").search
    lines = [each for each in lines if action.is_spoken_of_in(each[0]) or is_final(each[0])] or lines
    lines = [each for each in lines if any(argument.is_written_in(each[0]) for argument in others)] or lines
    return "\n".join(amount for _, amounts in lines for amount in amounts)


def _money_in(line: str) -> list[str]:
    priced = (each for each in spoken(line).quantities if any(unit.is_currency for unit in each.units))
    return [line[slice(*each.span_with_unit)] for each in priced]


def _stated_in(text: str, action: Action) -> set[tuple[str | int, ...]]:
    """The values that the text gives in any spelling or unit: 20元 gives `amount_fen=2000`, and 明天 a date."""
    tracer = Tracer(action.evidence.tools, next(iter(action.evidence.todays()), None))
    tracer.add(Message("user", text))
    leaves = tracer.trace(action.call.name, action.call.arguments)
    return {leaf.path for leaf in leaves if leaf.status == "stated" and (not leaf.working or leaf.rule != "calculated")}


def _unchanged(action: Action) -> set[tuple[str | int, ...]]:
    """The values that a record already has, which a tool that changes one part of it must be sent again."""
    if not action.kinds & {"change"} or not action.arguments:
        return set()
    target, *others = action.arguments
    results = reversed(action.evidence.results.results)
    read = next((result for result in results if result.call and result.call.values == [target.text]), None)
    held = {field.value for field in read.fields} if read else set()
    return {argument.path for argument in others if argument.text in held and not argument.is_number}


def _is_missing(argument: Argument, seen: str) -> bool:
    """A figure or a recipient must be shown. Prose need not be, nor the id that is under discussion."""
    if argument.is_named_in(seen) or argument.is_among(seen):
        return False
    if argument.is_number and not argument.record:
        return argument.raw not in (0, 1)
    if argument.is_a_date:
        return True
    if any(map(str.isdigit, argument.text)) and " " not in argument.text:
        return argument.has_rival_in(seen, by_id=True) or not argument.is_under_discussion
    names = [step for step in argument.path if isinstance(step, str)]
    return isinstance(argument.raw, str) and bool(pattern("recipient_key").fullmatch(spaced_name(names[-1])))
