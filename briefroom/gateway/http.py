"""Plain HTTP: the client, and reading a reply within its size cap.

A model's first request needs only `tls_context`, and must not wait for httpx to be imported.
"""

import os
import ssl
from functools import cache
from typing import TYPE_CHECKING

import certifi

from briefroom.gateway.service import Reply, Service, StatusError, TransientError, parse_retry_after
from briefroom.models import SourceError

if TYPE_CHECKING:
    import httpx


@cache
def tls_context() -> ssl.SSLContext:
    """Loading the certificate store is slow, so every client shares one."""
    file, folder = os.environ.get("SSL_CERT_FILE"), os.environ.get("SSL_CERT_DIR")
    if folder and not file:
        return ssl.create_default_context(capath=folder)
    return ssl.create_default_context(cafile=file or certifi.where())


def new_client() -> "httpx.AsyncClient":
    import httpx

    return httpx.AsyncClient(verify=tls_context(), timeout=None, follow_redirects=True, max_redirects=5)


def raise_for_status(service: Service, response: "httpx.Response") -> None:
    status = response.status_code
    if status in (202, 408, 429) or status >= 500:
        retry_after = parse_retry_after(response.headers.get("retry-after"))
        raise TransientError(f"{service.name} is unavailable (HTTP {status}).", retry_after)
    if not response.is_success:
        raise StatusError(service, status)


async def read_reply(service: Service, response: "httpx.Response") -> Reply:
    raise_for_status(service, response)
    too_large = SourceError(f"{service.name} sent more than {service.max_bytes / 1e6:g} MB, which is the limit.")
    declared = response.headers.get("content-length", "")
    if declared.isdigit() and int(declared) > service.max_bytes:
        raise too_large
    body = bytearray()
    async for chunk in response.aiter_bytes():
        body += chunk
        if len(body) > service.max_bytes:
            raise too_large
    return Reply(str(response.url), response.headers.get("content-type", ""), bytes(body))
