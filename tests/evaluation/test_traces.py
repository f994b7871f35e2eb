import json

import pytest
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest

from briefroom.evaluation.scoring import evaluate
from tests.support.command import briefroom
from tests.support.scripted_model import call


@pytest.fixture
def receiver(server, configure):
    server.routes["/otel/v1/traces"] = b""
    configure(
        tracing__endpoint=f"{server.url}/otel", tracing__headers="projectName=research", privacy__terms="Nordkapp"
    )
    return server


def spans(receiver):
    exports = [ExportTraceServiceRequest.FromString(request.body) for request in receiver.requests_to("/otel")]
    return [s for export in exports for r in export.resource_spans for scope in r.scope_spans for s in scope.spans]


def attributes(span):
    return {pair.key: getattr(pair.value, pair.value.WhichOneof("value")) for pair in span.attributes}


def test_a_run_its_model_calls_and_its_tools_are_one_masked_trace(receiver, model, ask):
    model.rounds = [[call("calculator", expression="1/0")], [call("simple_answer", answer="Nordkapp is fine.")]]
    result = ask("Ask ann@example.com about Nordkapp")
    *children, run = spans(receiver)
    assert [span.name for span in children] == [
        *["chat scripted"] * 2,
        "execute_tool calculator",
        *["chat scripted"] * 2,
        "execute_tool simple_answer",
    ]
    assert {span.parent_span_id for span in children} == {run.span_id}
    assert attributes(run)["briefroom.run.id"] == result.run_id
    assert attributes(children[0])["gen_ai.usage.input_tokens"] == model.counted[0]
    assert attributes(children[2])["error.type"] == "error"
    assert receiver.requests[0].headers["projectname"] == "research"
    assert not any(secret in request.body for request in receiver.requests for secret in (b"Nordkapp", b"ann@"))


def test_what_follows_a_private_file_is_not_traced(receiver, model, ask, folder):
    (folder / "deal.txt").write_text("The offer is 77 million crowns.")
    model.rounds = [
        [call("read_local_file", path="deal.txt")],
        [call("simple_answer", answer="The offer is 77 million crowns [1].")],
    ]
    ask("What is the offer?")
    assert spans(receiver)
    assert not any(b"crowns" in request.body for request in receiver.requests)


def test_offline_nothing_is_exported(receiver, ask):
    ask("What is 2 + 2?", offline=True)
    assert receiver.requests == []


async def test_scores_go_with_the_traces(receiver, new_task):
    result = await evaluate(new_task(), "check_claims")
    whole = attributes(spans(receiver)[-1])
    assert (whole["gen_ai.evaluation.name"], round(whole["gen_ai.evaluation.score.value"], 3)) == (
        "check_claims",
        result.score,
    )


def test_the_log_is_json_with_the_run_id():
    done = briefroom("--instruction", "What is 2 + 2?", "--verbose", "--json")
    entries = [json.loads(line) for line in done.stderr.splitlines() if line.startswith('{"time"')]
    assert {entry["run_id"] for entry in entries} == {json.loads(done.stdout)["run_id"]}


@pytest.mark.parametrize(("path", "state"), [("otel", "ok"), ("mistyped", "problem")])
def test_doctor_says_whether_spans_arrive(receiver, configure, path, state):
    configure(tracing__endpoint=f"{receiver.url}/{path}")
    found = {finding["part"]: finding["state"] for finding in json.loads(briefroom("doctor", "--json").stdout)}
    assert found["Traces"] == state
