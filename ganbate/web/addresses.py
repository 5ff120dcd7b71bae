"""The addresses at which other devices can reach this site."""

from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest

WILDCARDS = ("", "0.0.0.0", "::")
# Interfaces with such names lead to containers, virtual machines and VPNs, where no guest's phone is.
_VIRTUAL = (
    *("br-", "bridge", "cni", "docker", "lxc", "lxd", "podman", "vbox", "veth", "virbr", "vmnet"),
    *("ppp", "tailscale", "tap", "tun", "utun", "wg", "zt"),
)
# Home routers hand out addresses from these networks, and most use the first.
_HOME_NETWORKS = [ip_network(each) for each in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]


def machine_addresses() -> list[str]:
    """Return this machine's IPv4 addresses, with the likeliest to be on the home network first. No packet is sent."""
    import ifaddr  # Importing it starts a program to find the C library, so most commands do without it.

    ranked = []
    for adapter in ifaddr.get_adapters():
        for address in (ip_address(each.ip) for each in adapter.ips if isinstance(each.ip, str)):
            if not (address.is_loopback or address.is_link_local):
                rank = (adapter.name.startswith(_VIRTUAL), [address not in network for network in _HOME_NETWORKS])
                ranked.append((rank, str(address)))
    return [address for _rank, address in sorted(ranked, key=lambda each: each[0])]


def network_hosts(listening_on: str) -> list[str]:
    """Return the hosts that lead other devices to a server which listens on this address, the likeliest first."""
    if listening_on in WILDCARDS:
        return machine_addresses()
    return [] if is_this_machine_only(listening_on) else [listening_on]


def as_address(host: str) -> IPv4Address | IPv6Address | None:
    """Return the IP address that a host spells out, or None if it is a name."""
    try:
        address = ip_address(host.strip("[]"))
    except ValueError:
        return None
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address


def is_this_machine_only(host: str) -> bool:
    """Say whether a host would lead another device back to that device itself."""
    if address := as_address(host):
        return address.is_loopback or address.is_unspecified
    return f".{host}".endswith(".localhost")


def http_origin(host: str, port: int | None) -> str:
    return f"http://{f'[{host}]' if ':' in host else host}{'' if port in (None, 80) else f':{port}'}"


def own_origin() -> str:
    """Return the site's best origin, without believing any request."""
    if settings.PUBLIC_ORIGIN:
        return settings.PUBLIC_ORIGIN.geturl()
    alone = "127.0.0.1" if settings.LISTENING_ON in WILDCARDS else settings.LISTENING_ON
    return http_origin(next(iter(network_hosts(settings.LISTENING_ON)), alone), settings.LISTENING_PORT)


def reachable_origin(request: HttpRequest) -> str:
    """Return the origin for a link that others will open, even if this browser is on localhost."""
    if settings.PUBLIC_ORIGIN:
        return own_origin()
    used = urlsplit(f"{request.scheme}://{request.get_host()}")
    host = used.hostname or ""
    # A name with no dot, such as the machine's own, often means nothing to a phone.
    is_bare_name = not as_address(host) and "." not in host
    if (is_this_machine_only(host) or is_bare_name) and network_hosts(settings.LISTENING_ON):
        return own_origin()
    return used.geturl()
