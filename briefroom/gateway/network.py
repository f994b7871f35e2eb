"""The user's network: which addresses are public, which certificates and proxy apply, and why a connection failed."""

import hashlib
import ipaddress
import os
import re
import socket
import ssl
import urllib.request
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

import truststore

from briefroom.models import InputError, SourceError
from briefroom.settings import Settings

CERTIFICATE_ADVICE = (
    "A certificate was not trusted. If your firm's proxy inspects traffic, add its root certificate to the system's "
    "store, or name its file in web.ca_file."
)
_PROXY_SCHEMES = ("http", "https", "socks5", "socks5h")
_PEM_CERTIFICATE = re.compile(r"-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----")

Address = ipaddress.IPv4Address | ipaddress.IPv6Address

# No public site has a name that ends so; they are refused without being looked up.
_LOCAL_ENDINGS = (
    "localhost",
    "local",
    "internal",
    "intranet",
    "lan",
    "home",
    "corp",
    "arpa",
    "test",
    "example",
    "invalid",
)
# IPv6 ranges whose last 32 bits are an IPv4 address: mapped, compatible, translated and NAT64.
_IPV4_INSIDE = tuple(map(ipaddress.ip_network, ("::ffff:0:0/96", "::/96", "::ffff:0:0:0/96", "64:ff9b::/96")))


def tls_context(settings: Settings) -> ssl.SSLContext:
    """Blocks. It trusts the system's store and `web.ca_file`."""
    return _context(extra_certificates(settings))


def extra_certificates(settings: Settings) -> str:
    """Blocks. The certificates of `web.ca_file` as PEM, whether it holds PEM or DER."""
    if not (path := settings.web.ca_file):
        return ""
    named = f"The certificate file {path} (web.ca_file or SSL_CERT_FILE)"
    try:
        data = path.read_bytes()
        # PowerShell saves PEM as UTF-16, whose zero bytes are all that sets it apart.
        found = _PEM_CERTIFICATE.findall(data.replace(b"\0", b"").decode("ascii", "ignore"))
        certificates = "\n".join(found or [ssl.DER_cert_to_PEM_cert(data)])
        _context(certificates)
    except ssl.SSLError:
        raise InputError(f"{named} holds no certificate in PEM or DER form.") from None
    except OSError as error:
        raise InputError(f"{named} cannot be read: {error.strerror}.") from None
    return certificates


def certificates_file(settings: Settings) -> Path | None:
    """Blocks. `web.ca_file` as a PEM file, for a library that takes only a path."""
    if not (certificates := extra_certificates(settings)):
        return None
    path = settings.home / f"certificates-{hashlib.sha256(certificates.encode()).hexdigest()[:16]}.pem"
    if not path.exists():
        path.write_text(certificates, encoding="ascii")
    return path


def new_tls_context(certificates: str) -> ssl.SSLContext:
    context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    # Python 3.13's strict flag refuses many firms' roots, and users often export the proxy's intermediate instead.
    context.verify_flags = context.verify_flags & ~ssl.VERIFY_X509_STRICT | ssl.VERIFY_X509_PARTIAL_CHAIN
    if certificates:
        context.load_verify_locations(cadata=certificates)
    if folder := os.environ.get("SSL_CERT_DIR"):
        context.load_verify_locations(capath=folder)
    return context


_context = cache(new_tls_context)


def proxy_for(url: str, settings: Settings) -> str | None:
    """Blocks. The proxy of the environment, the system or `.env` that carries a request for this address."""
    proxies, parts = settings.proxies | urllib.request.getproxies(), urlsplit(url)
    proxy = proxies.get(parts.scheme) or proxies.get("all")
    if not proxy or _is_exempt(parts.hostname or "", parts.port, proxies.get("no", "")):
        return None
    scheme, _, address = proxy.strip().rpartition("://")
    # Desktops write socks:// for a proxy that speaks version 5.
    scheme = {"": "http", "socks": "socks5"}.get(scheme.lower(), scheme.lower())
    with suppress(ValueError):
        if scheme in _PROXY_SCHEMES and (named := urlsplit(f"//{address}")).hostname and named.port != 0:
            return f"{scheme}://{address}"
    raise SourceError(
        f"The proxy {address.rpartition('@')[2][:80]} cannot be used: HTTPS_PROXY, HTTP_PROXY and ALL_PROXY must be "
        "of the form http://HOST:PORT or socks5://HOST:PORT."
    )


def _is_exempt(host: str, port: int | None, no_proxy: str) -> bool:
    """An entry of NO_PROXY is a domain, host:port, an address, a range such as fd00::/8, or *."""
    for entry in re.split(r"[,;\s]+", no_proxy.lower()):
        with suppress(ValueError):
            if ipaddress.ip_address(host) in ipaddress.ip_network(entry.strip("[]"), strict=False):
                return True
        domain = entry.rpartition("://")[2].lstrip("*.")
        names = (f".{host}", f".{host}:{port}", f".[{host}]:{port}")
        if entry == "*" or (domain and any(name.endswith(f".{domain}") for name in names)):
            return True
    return bool(urllib.request.proxy_bypass(host))


def certificate_problem(error: BaseException) -> str:
    """Why a certificate was refused, if that is what happened."""
    refusal = next((cause for cause in _causes(error) if isinstance(cause, ssl.SSLCertVerificationError)), None)
    return str(getattr(refusal, "verify_message", refusal)).rstrip(".") if refusal else ""


def was_reset(error: BaseException) -> bool:
    """Whether a connection was made and then dropped, which another try may well survive."""
    dropped = (ConnectionResetError, ConnectionAbortedError, BrokenPipeError, ssl.SSLEOFError)
    return any(isinstance(cause, dropped) or type(cause).__name__ == "EndOfStream" for cause in _causes(error))


def describe_failure(error: BaseException, proxy: str | None) -> str:
    """Why no connection came about, to follow "… could not be reached: "."""
    causes = list(_causes(error))
    if problem := certificate_problem(error):
        return f"its certificate is not trusted ({problem})"
    if tls := next((cause for cause in causes if isinstance(cause, ssl.SSLError)), None):
        return f"no secure connection could be made ({tls.reason or type(tls).__name__})"
    if proxy and type(error).__name__ == "ProxyError":
        return proxy_refusal(proxy, str(error))
    if proxy:
        return f"the proxy at {_address(proxy)} does not answer"
    if any(isinstance(cause, socket.gaierror) for cause in causes):
        return "its name was not found, so this machine is offline or needs a proxy (HTTPS_PROXY)"
    return "no connection could be made"


def proxy_refusal(proxy: str, reply: str) -> str:
    if reply.startswith("407"):
        return f"the proxy at {_address(proxy)} wants a login (give it as http://USER:PASSWORD@HOST:PORT)"
    return f"the proxy at {_address(proxy)} refused the connection ({reply[:80].strip('. ')})"


def _address(proxy: str) -> str:
    """Without its password."""
    return proxy.partition("://")[2].rpartition("@")[2].rstrip("/")


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    while error:
        yield error
        error = error.__cause__ or error.__context__


def literal_address(host: str) -> Address | None:
    """The address that a host spells, in any of the forms that resolvers take, such as 0x7f.1 or 2130706433."""
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        pass
    try:
        return ipaddress.IPv4Address(socket.inet_aton(host.rstrip(".")))
    except (OSError, ValueError):
        return None


def is_public(address: Address) -> bool:
    if isinstance(address, ipaddress.IPv6Address):
        if any(address in network for network in _IPV4_INSIDE):
            return is_public(ipaddress.IPv4Address(address.packed[-4:]))
        if address.sixtofour or address.teredo or address.is_site_local:
            return False
    return address.is_global and not address.is_multicast and not address.is_reserved


def may_be_public(host: str) -> bool:
    """False where the host alone shows that it is private."""
    if address := literal_address(host):
        return is_public(address)
    labels = host.lower().rstrip(".").split(".")
    return len(labels) > 1 and labels[-1] not in _LOCAL_ENDINGS


def is_allowed(host: str, port: int, allow_hosts: Iterable[str]) -> bool:
    """An entry is a host, host:port, or *.domain."""
    host = host.lower().rstrip(".")
    spellings = {host, f"[{host}]", f"{host}:{port}", f"[{host}]:{port}"}
    entries = [entry.lower() for entry in allow_hosts]
    return any(entry in spellings or (entry.startswith("*.") and host.endswith(entry[1:])) for entry in entries)
