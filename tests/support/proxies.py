"""Proxies on loopback, as firms run them. Whatever host is asked for, they lead to one loopback server."""

import base64
import contextlib
import socket
import socketserver
import ssl
import threading

import trustme


class _Proxy(socketserver.ThreadingTCPServer):
    """`hosts` lists what was asked for."""

    daemon_threads = True

    def __init__(self, behind):
        super().__init__(("127.0.0.1", 0), None)
        self.address = f"127.0.0.1:{self.server_address[1]}"
        self.behind, self.hosts = behind, []

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def finish_request(self, request, _):
        with contextlib.suppress(OSError):
            if client := self.accept_tunnel(request):
                self._relay(client)

    def _relay(self, client):
        """One request and its reply, after which the loopback server closes the connection."""
        with client, socket.create_connection(self.behind.server_address) as server:
            head = _read_head(client)
            length = head.lower().partition(b"content-length:")[2].split()[:1]
            server.sendall(head + client.makefile("rb").read(int(length[0]) if length else 0))
            while data := server.recv(65536):
                client.sendall(data)


class InspectingProxy(_Proxy):
    """Opens each TLS connection with a certificate from its own authority."""

    def __init__(self, behind):
        super().__init__(behind)
        self.authority, self.login, self.blocked = trustme.CA(), "", ()

    def accept_tunnel(self, client):
        head = _read_head(client)
        self.hosts.append(host := head.split()[1].decode().rpartition(":")[0])
        if self.login and base64.b64encode(self.login.encode()) not in head:
            return client.sendall(b"HTTP/1.1 407 Proxy Authentication Required\r\nContent-Length: 0\r\n\r\n")
        if host in self.blocked:
            return client.sendall(b"HTTP/1.1 403 Forbidden\r\nContent-Length: 0\r\n\r\n")
        client.sendall(b"HTTP/1.1 200 Connection established\r\n\r\n")
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        self.authority.issue_cert(host).configure_cert(context)
        return context.wrap_socket(client, server_side=True)


class SocksProxy(_Proxy):
    """SOCKS 5 with no login, for hosts that are given by name."""

    def accept_tunnel(self, client):
        client.recv(257)
        client.sendall(b"\5\0")
        self.hosts.append(client.recv(262)[5:-2].decode())
        client.sendall(b"\5\0\0\1" + bytes(6))
        return client


def _read_head(connection):
    head = b""
    while not head.endswith(b"\r\n\r\n"):
        if not (byte := connection.recv(1)):
            raise ConnectionResetError
        head += byte
    return head
