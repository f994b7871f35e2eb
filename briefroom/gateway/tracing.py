"""OpenTelemetry spans with the GenAI attributes. Nothing is imported or sent unless tracing.endpoint is set."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING, Any

from briefroom import __version__
from briefroom.gateway.checkpoint import host_of
from briefroom.gateway.network import extra_certificates, new_tls_context
from briefroom.models import BriefroomError
from briefroom.store.audit import AuditLog
from briefroom.task import Task

if TYPE_CHECKING:
    import requests
    from opentelemetry.sdk.trace import TracerProvider

Attributes = dict[str, str | int | float | bool | None]

EXPORT_SECONDS = 3
LONGEST_VALUE = 2000

# Random ids would be taken for keys, and masked.
_OUR_OWN = ("briefroom.run.id", "gen_ai.tool.call.id")


@contextmanager
def span(task: Task, name: str, attributes: Attributes) -> Iterator[Attributes]:
    """Yields the attributes, to be added to. Each text among them is masked as the span ends."""
    if not (provider := _provider_for(task)):
        yield attributes
        return
    from opentelemetry.trace import StatusCode

    tracer = provider.get_tracer("briefroom", __version__)
    # An exception's message may quote anything, so only its type is recorded.
    with tracer.start_as_current_span(name, record_exception=False, set_status_on_exception=False) as current:
        try:
            yield attributes
        except BaseException as error:
            attributes["error.type"] = type(error).__name__
            raise
        finally:
            for key, value in attributes.items():
                if isinstance(value, str) and key not in _OUR_OWN:
                    current.set_attribute(key, _masked(value, task))
                elif value is not None:
                    current.set_attribute(key, value)
            if attributes.get("error.type"):
                current.set_status(StatusCode.ERROR)


async def flush(task: Task) -> None:
    if provider := _provider_for(task):
        destination = host_of(task.settings.tracing.endpoint or "")
        await asyncio.to_thread(
            AuditLog(task.database, task.scope).add, task.run_id, "Traces", destination, "masked spans", []
        )
        await asyncio.to_thread(provider.force_flush, EXPORT_SECONDS * 1000)


def _masked(value: str, task: Task) -> str:
    from briefroom.privacy.masking import mask_for_log

    try:
        return mask_for_log(value[: 2 * LONGEST_VALUE], task)[:LONGEST_VALUE]
    except BriefroomError:
        return "[withheld: the lists of confidential terms could not be read]"


def _provider_for(task: Task) -> "TracerProvider | None":
    tracing = task.settings.tracing
    if not tracing.endpoint or task.options.offline:
        return None
    headers = tracing.headers.get_secret_value() if tracing.headers else ""
    return _provider(tracing.endpoint, headers, extra_certificates(task.settings))


@cache
def _provider(endpoint: str, headers: str, certificates: str) -> "TracerProvider":
    """Our own, never the global one, so that no library's unmasked spans join ours."""
    from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
    from opentelemetry.sdk.resources import Resource
    from opentelemetry.sdk.trace import TracerProvider
    from opentelemetry.sdk.trace.export import BatchSpanProcessor
    from opentelemetry.util.re import parse_env_headers

    exporter = OTLPSpanExporter(
        endpoint=f"{endpoint.removesuffix('/v1/traces')}/v1/traces",
        headers=dict(parse_env_headers(headers, liberal=True)),
        timeout=EXPORT_SECONDS,
        session=_session(certificates),
    )
    provider = TracerProvider(resource=Resource({"service.name": "briefroom", "service.version": __version__}))
    provider.add_span_processor(BatchSpanProcessor(exporter))
    return provider


def _session(certificates: str) -> "requests.Session":
    """By itself, requests would not trust the system's store."""
    import requests

    class Adapter(requests.adapters.HTTPAdapter):
        def build_connection_pool_key_attributes(self, *args: Any, **options: Any) -> Any:
            host, pool = super().build_connection_pool_key_attributes(*args, **options)
            return host, {**pool, "ssl_context": context}

    context, session = new_tls_context(certificates), requests.Session()
    session.mount("https://", Adapter())
    return session
