"""A real HTTP server on loopback, whose replies a test decides."""

import contextlib
import json
import socket
import struct
import threading
import time
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit


@dataclass
class Request:
    method: str
    target: str
    headers: dict
    body: bytes
    at: float = field(default_factory=time.time)

    @property
    def path(self):
        return urlsplit(self.target).path

    @property
    def params(self):
        return dict(parse_qsl(urlsplit(self.target).query))

    @property
    def json(self):
        return json.loads(self.body)


@dataclass
class Response:
    """`body` is bytes, text, a value for JSON, or an iterator of bytes, which is streamed."""

    body: object = b""
    status: int = 200
    content_type: str = ""
    headers: dict = field(default_factory=dict)
    delay: float = 0
    reset: bool = False
    """Drop the connection where the body ends."""


class LoopbackServer(ThreadingHTTPServer):
    """`routes` maps a path, or a prefix that ends in *, to a body, a Response, or a function of the request."""

    daemon_threads = True
    request_queue_size = 256

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.routes = {}
        self.requests = []
        self.closing = threading.Event()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()

    def requests_to(self, prefix):
        return [request for request in self.requests if request.path.startswith(prefix)]

    def answer(self, request):
        prefixes = [key for key in self.routes if key.endswith("*") and request.path.startswith(key[:-1])]
        key = request.path if request.path in self.routes else max(prefixes, key=len, default=None)
        reply = self.routes.get(key, Response("not found", 404))
        reply = reply(request) if callable(reply) else reply
        return reply if isinstance(reply, Response) else Response(reply)


class _Handler(BaseHTTPRequestHandler):
    def handle_request(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        request = Request(self.command, self.path, {k.lower(): v for k, v in self.headers.items()}, body)
        self.server.requests.append(request)
        response = self.server.answer(request)
        self.server.closing.wait(response.delay)
        with contextlib.suppress(ConnectionError):
            self._send(response)

    def _send(self, response):
        body, kind = response.body, "application/octet-stream"
        if isinstance(body, dict | list):
            body, kind = json.dumps(body).encode(), "application/json"
        elif isinstance(body, str):
            body, kind = body.encode(), "text/html; charset=utf-8"
        self.send_response(response.status)
        length = {"Content-Length": str(len(body))} if isinstance(body, bytes) else {}
        for name, value in ({"Content-Type": response.content_type or kind} | length | response.headers).items():
            self.send_header(name, value)
        self.end_headers()
        for chunk in [body] if isinstance(body, bytes) else body:
            self.wfile.write(chunk)
        if response.reset:
            self.connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            self.rfile.close()
            self.connection.close()

    do_GET = do_POST = do_CONNECT = handle_request  # noqa: N815

    def log_message(self, *_):
        pass


async def whole(reply):
    """A parser for the gateway that takes any reply as it is."""
    return reply
