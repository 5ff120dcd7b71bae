"""A client's true address and scheme, when a trusted proxy stands in front."""

from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.utils.deprecation import MiddlewareMixin

# A request keeps the address of its connection under this key, since REMOTE_ADDR may come to name a proxy's client.
PEER_ADDRESS = "ganbate.peer_address"
_LOOPBACK = [ip_network("127.0.0.1"), ip_network("::1")]


def _is_trusted(address: str) -> bool:
    """Say whether an address is a trusted proxy's.

    An https site that names no proxy is taken to have one on loopback.
    """
    is_https = settings.PUBLIC_ORIGIN and settings.PUBLIC_ORIGIN.scheme == "https"
    proxies = settings.TRUSTED_PROXIES or (_LOOPBACK if is_https else [])
    return any(ip_address(address) in network or _as_ipv4_if_mapped(address) in network for network in proxies)


def _as_ipv4_if_mapped(address: str) -> IPv4Address | IPv6Address:
    """Parse an address, turning ::ffff:127.0.0.1 into 127.0.0.1. A server that listens on `::` sees the first form."""
    parsed = ip_address(address)
    return (parsed.ipv4_mapped or parsed) if isinstance(parsed, IPv6Address) else parsed


def client_address(meta: dict[str, Any]) -> str:
    """Return the client's address.

    Each proxy appends its caller to X-Forwarded-For, and the client can forge what comes before. So read from the end,
    and stop at the first address that is not a trusted proxy's.
    """
    peer: str = meta["REMOTE_ADDR"]
    hops = meta.get("HTTP_X_FORWARDED_FOR", "").split(",")
    while hops and _is_trusted(peer):
        try:
            peer = str(ip_address(hops.pop().strip()))
        except ValueError:
            break
    return peer


class BelieveTrustedProxies(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> None:
        meta = request.META
        public_scheme = settings.PUBLIC_ORIGIN.scheme if settings.PUBLIC_ORIGIN else meta["wsgi.url_scheme"]
        if not settings.TRUSTED_PROXIES:
            # Ganbate has no TLS of its own, so an https site is behind a proxy whose requests arrive as http. Treat
            # them as https, or each would be redirected for ever.
            meta["wsgi.url_scheme"] = public_scheme
        elif _is_trusted(meta["REMOTE_ADDR"]):
            told = meta.get("HTTP_X_FORWARDED_PROTO")
            meta["wsgi.url_scheme"] = told if told in ("http", "https") else public_scheme
        meta[PEER_ADDRESS], meta["REMOTE_ADDR"] = meta["REMOTE_ADDR"], client_address(meta)
