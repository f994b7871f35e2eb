"""Which addresses belong to the public web."""

import ipaddress
import socket
from collections.abc import Iterable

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
