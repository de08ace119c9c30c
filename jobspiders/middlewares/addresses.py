"""Which hosts a stranger's URL may reach."""

import socket
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address
from urllib.parse import unquote

_LOCAL_SUFFIXES = (".localhost", ".local", ".localdomain", ".internal", ".lan", ".home.arpa")
_WRAPS_IPV4 = (IPv6Network("64:ff9b::/96"), IPv6Network("::/96"))  # NAT64, and the old IPv4-compatible form


def is_private_host(host: str) -> bool:
    """Whether a host name or an address in any spelling is local or private. Asks no DNS."""
    host = unquote(host).lower().strip("[]").rstrip(".")
    address = _literal(host)
    if address is None:
        return "." not in host or host.endswith(_LOCAL_SUFFIXES)
    if isinstance(address, IPv6Address):
        if any(address in network for network in _WRAPS_IPV4):
            address = IPv4Address(address.packed[-4:])
        elif address.is_site_local or (address.is_reserved and not address.ipv4_mapped):
            return True
        else:
            address = address.ipv4_mapped or address.sixtofour or address
    return not address.is_global or address.is_multicast


def _literal(host: str) -> IPv4Address | IPv6Address | None:
    try:
        # inet_aton knows the decimal, octal, hexadecimal and short spellings that a resolver would accept.
        return ip_address(host if ":" in host else socket.inet_aton(host))
    except (OSError, ValueError):
        return None
