"""Writing captured traffic as a cassette that holds no secret and reviews well in a diff."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from audit.model.errors import AuditError
from audit.model.recording import Label
from audit.privacy import scrub
from audit.privacy.rewrite import compact, json_in
from audit.read.files import disk
from audit.read.files.limits import Inflater
from audit.read.http import layouts
from audit.read.http.exchanges import PARTIAL_HEADER, read_exchanges
from audit.read.label import SCRIPTED_HEADER, as_metadata
from audit.read.rounds import Traffic
from audit.suite.parts import Suite, scenario_named

_KEPT_HEADERS = {"content-type", "content-encoding", "date", "etag", "link", "location", "retry-after", "x-request-id"}
_KEPT_HEADERS |= {"x-dashscope-sse", PARTIAL_HEADER, SCRIPTED_HEADER}
# What playback needs. The rest, such as `http_version`, varies with the server and vcrpy's release and clutters a diff.
_KEPT_FIELDS = {"method", "uri", "status", "headers", "body", "url"}


def label_for(path: Path, suite: Suite | None, scenario: str | None) -> Label:
    """For an agent's cassette. Its name and its scenario are checked here, before any token is spent."""
    if not disk.ends_with(path, disk.YAML_ENDINGS + disk.JSON_ENDINGS):
        raise AuditError(f"{path}: a cassette's name must end in .yaml or .json")
    expected = scenario_named(suite, scenario)
    return Label("imported", suite=suite.name if suite and expected else None, scenario=scenario, based_on=scenario)


def keep(path: Path, interactions: list[Any], label: Label, redact: Sequence[re.Pattern[str]] | None) -> Traffic:
    """Write an agent's traffic, unless it is no session or would spoil a good one."""
    document = scrub.remove_secrets({"interactions": interactions})  # a failure's message may echo the key
    traffic = read_exchanges(layouts.exchanges(document))
    if not (traffic.rounds or traffic.unread):
        raise AuditError(f"the agent called no model, so {path} was not written")
    ends_badly = traffic.rounds and all(reply.incomplete for reply in traffic.rounds[-1].replies)
    if ends_badly and (path.exists() or label.agent):  # `audit record` would take it for up to date
        failure = traffic.rounds[-1].failure
        cause = f" ({failure[:200]})" if failure else ""
        raise AuditError(f"the last request got no complete reply{cause}, so {path} was left as it is")
    write(path, interactions, label, redact)
    return traffic


def write(path: Path, interactions: list[Any], label: Label, redact: Sequence[re.Pattern[str]] | None) -> None:
    document: dict[str, Any] = {"version": 1, "metadata": {}, "interactions": interactions}
    if any(SCRIPTED_HEADER in layouts.headers(response) for _, response in layouts.pairs(document)):
        label = replace(label, origin="scripted")
    document["metadata"] = as_metadata(label)

    document = scrub.remove_secrets(document)
    inflater = Inflater()
    for request, response in layouts.pairs(document):
        _trim(request, inflater)
        _trim(response, inflater)
    if redact is not None:
        document = scrub.redact(document, redact)

    # Someone else's agent gets back the very bytes that it got, since it may pass them on to its model.
    is_our_loop = label.books is not None
    for request, response in layouts.pairs(document):
        _lay_out(request)
        if is_our_loop:
            _lay_out(response)
    disk.save(path, document)


def _trim(part: layouts.Part, inflater: Inflater) -> None:
    """Keep what playback needs, with the body decompressed, and as text if it is text."""
    holder, key = layouts.body_slot(part)
    headers = layouts.headers(part)
    body = layouts.body(part, inflater)
    if body != holder[key] and holder[key] is not None:
        holder[key] = body
        headers.pop("content-encoding", None)
    part["headers"] = {name: [value] for name, value in sorted(headers.items()) if name in _KEPT_HEADERS}
    for name in part.keys() - _KEPT_FIELDS:
        del part[name]


def _lay_out(part: layouts.Part) -> None:
    holder, key = layouts.body_slot(part)
    if isinstance(holder[key], str) and (data := json_in(holder[key])):
        holder[key] = _readable(data)


def _readable(data: Any) -> str:
    """JSON with a line for each field and each message."""
    if not isinstance(data, dict):
        return compact(data)
    names = sorted(data, key=lambda name: name != "model")  # the SDK's releases differ in where they put it
    fields = [f" {compact(name)}: {_readable_field(data[name])}" for name in names]
    return "{\n" + ",\n".join(fields) + "\n}"


def _readable_field(value: Any) -> str:
    is_list_of_objects = isinstance(value, list) and value and isinstance(value[0], dict)
    if not is_list_of_objects:
        return compact(value)
    return "[\n" + ",\n".join(f"  {compact(item)}" for item in value) + "\n ]"
