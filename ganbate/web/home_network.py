"""Serving a home network: which host names are answered there, and which pages stay on the host's own machine."""

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port, validate_host
from django.utils.deprecation import MiddlewareMixin

from ganbate.web.addresses import WILDCARDS, as_address
from ganbate.web.errors import error_response
from ganbate.web.proxies import PEER_ADDRESS

# The public DNS has no names under these, so no stranger's site can have one.
_PRIVATE_DOMAINS = (".home", ".home.arpa", ".internal", ".lan", ".local", ".localdomain", ".localhost", ".test")


def allowed_hosts(listening_on: str, *, lan: bool) -> list[str]:
    """Return ALLOWED_HOSTS for a server with these options. A site that has GANBATE_URL is opened up only by --lan."""
    if lan or (listening_on in WILDCARDS and not settings.PUBLIC_ORIGIN):
        # Django has no pattern for “any IP address”. So it is told to take every host, and `is_own_host` decides.
        return [*settings.ALLOWED_HOSTS, listening_on, "*"]
    if listening_on in WILDCARDS:
        return list(settings.ALLOWED_HOSTS)
    return [*settings.ALLOWED_HOSTS, f"[{listening_on}]" if ":" in listening_on else listening_on]


def takes_private_hosts() -> bool:
    return "*" in settings.ALLOWED_HOSTS


def is_own_host(host: str) -> bool:
    """Say whether to answer a request whose Host header is this.

    In DNS rebinding, a stranger points their own site's name at this machine, so that their scripts may read its pages.
    That takes a name in the public DNS, so IP addresses and private names are safe to answer.
    """
    name = split_domain_port(host)[0]
    if not name:
        return False
    if validate_host(name, [each for each in settings.ALLOWED_HOSTS if each != "*"]):
        return True
    return takes_private_hosts() and (bool(as_address(name)) or "." not in name or name.endswith(_PRIVATE_DOMAINS))


def _is_from_this_machine(request: HttpRequest) -> bool:
    """Judge by the connection's own address. A trusted proxy on this machine must also name a client that is on it."""
    # A server that listens on one address may have no loopback, so its machine reaches it from that same address.
    listening_on = None if settings.LISTENING_ON in WILDCARDS else as_address(request.META["SERVER_NAME"])
    addresses = [as_address(request.META[name]) for name in (PEER_ADDRESS, "REMOTE_ADDR")]
    return all(address and (address.is_loopback or address == listening_on) for address in addresses)


class GuardHomeNetwork(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        if takes_private_hosts() and not is_own_host(request.get_host()):
            raise DisallowedHost
        if settings.LAN and request.path.startswith(settings.HOST_ONLY_PATHS) and not _is_from_this_machine(request):
            detail = "This page opens only on the computer that runs the site, at the address that it printed."
            return error_response(request, 403, "host_only", detail)
        return None
