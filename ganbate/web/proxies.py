"""A client's true address and scheme, when a trusted proxy stands in front."""

from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.utils.deprecation import MiddlewareMixin

_LOOPBACK = [ip_network("127.0.0.1"), ip_network("::1")]


def _is_trusted(address: str) -> bool:
    """Trust the proxies that the operator named. An https site must have one, so with none named it is on loopback."""
    is_https = settings.PUBLIC_ORIGIN and settings.PUBLIC_ORIGIN.scheme == "https"
    proxies = settings.TRUSTED_PROXIES or (_LOOPBACK if is_https else [])
    return any(ip_address(address) in network or _as_ipv4_if_mapped(address) in network for network in proxies)


def _as_ipv4_if_mapped(address: str) -> IPv4Address | IPv6Address:
    """A server that listens on `::` sees 127.0.0.1 as ::ffff:127.0.0.1."""
    parsed = ip_address(address)
    return (parsed.ipv4_mapped or parsed) if isinstance(parsed, IPv6Address) else parsed


def client_address(meta: dict[str, Any]) -> str:
    """Return the last untrusted address. Each proxy appends whom it heard from, so earlier ones may be made up."""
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
            # Ganbate speaks no TLS, so an https site has a proxy. Redirecting all that it sends would loop.
            meta["wsgi.url_scheme"] = public_scheme
        elif _is_trusted(meta["REMOTE_ADDR"]):
            told = meta.get("HTTP_X_FORWARDED_PROTO")
            meta["wsgi.url_scheme"] = told if told in ("http", "https") else public_scheme
        meta["REMOTE_ADDR"] = client_address(meta)
