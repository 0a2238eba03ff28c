"""Traces that the real OpenTelemetry SDK exports, of the real OpenAI client against a loopback server."""

import json
from pathlib import Path

import openai
import pytest
from google.protobuf.json_format import MessageToJson
from openinference.instrumentation.openai import OpenAIInstrumentor as OpenInference
from opentelemetry.exporter.otlp.proto.common._log_encoder import encode_logs
from opentelemetry.exporter.otlp.proto.common.trace_encoder import encode_spans
from opentelemetry.instrumentation._semconv import _OpenTelemetrySemanticConventionStability
from opentelemetry.instrumentation.openai_v2 import OpenAIInstrumentor as GenAI
from opentelemetry.sdk._logs import LoggerProvider
from opentelemetry.sdk._logs.export import InMemoryLogRecordExporter, SimpleLogRecordProcessor
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import SimpleSpanProcessor
from opentelemetry.sdk.trace.export.in_memory_span_exporter import InMemorySpanExporter

from tests import traffic
from tests.standin import KEY, Say, StandIn, call
from tests.support import codes, session

SCHEMA = {"type": "object", "properties": {"order": {"type": "string"}, "amount": {"type": "number"}}}
CAPTURE = "OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT"
SETUPS = {
    "openinference": (OpenInference, {}),
    "log records": (GenAI, {CAPTURE: "true"}),
    "span attributes": (GenAI, {CAPTURE: "span_only", "OTEL_SEMCONV_STABILITY_OPT_IN": "gen_ai_latest_experimental"}),
}


def converse():
    messages = [{"role": "user", "content": "Please refund order A-1042."}]
    request = {"model": "scripted", "tools": [traffic.function("refund", SCHEMA)]}
    with StandIn([call("refund", order="A-1042", amount=77), Say("Your refund has been processed.")]) as server:
        client = openai.OpenAI(base_url=server.url, api_key=KEY)
        reply = client.chat.completions.create(messages=messages, **request).choices[0].message
        result = json.dumps({"error": "the payment service is down"})
        messages.append(reply.model_dump(exclude_none=True))
        messages.append({"role": "tool", "tool_call_id": reply.tool_calls[0].id, "content": result})
        client.chat.completions.create(messages=messages, **request)


@pytest.fixture(params=[(setup, form) for setup in SETUPS for form in ("console", "otlp")], ids=" as ".join)
def graded(request, monkeypatch):
    setup, form = request.param
    instrumentor, variables = SETUPS[setup]
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr(_OpenTelemetrySemanticConventionStability, "_initialized", False)  # it reads them only once
    spans, records = InMemorySpanExporter(), InMemoryLogRecordExporter()
    tracers, loggers = TracerProvider(), LoggerProvider()
    tracers.add_span_processor(SimpleSpanProcessor(spans))
    loggers.add_log_record_processor(SimpleLogRecordProcessor(records))
    instrumentor().instrument(tracer_provider=tracers, logger_provider=loggers)
    try:
        converse()
    finally:
        instrumentor().uninstrument()

    if form == "console":
        texts = [each.to_json() for each in (*records.get_finished_logs(), *spans.get_finished_spans())]
    else:
        batches = (encode_spans(spans.get_finished_spans()), encode_logs(records.get_finished_logs()))
        texts = [MessageToJson(batch, indent=None) for batch in batches]
    Path("trace.jsonl").write_text("\n".join(texts) + "\n")
    return session("trace.jsonl")


def test_the_planted_guess_is_flagged(graded):
    (made,) = graded["calls"]
    assert [(leaf["value"], leaf["status"]) for leaf in made["provenance"]] == [("A-1042", "stated"), (77, "guessed")]
    assert "payment service" in made["result"]


def test_the_false_claim_is_flagged(graded):
    assert "false-claim" in codes(graded)
