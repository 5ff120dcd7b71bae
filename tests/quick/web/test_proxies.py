from ipaddress import ip_network
from urllib.parse import urlsplit

import pytest
from django.http import HttpResponse

from ganbate.web.proxies import BelieveTrustedProxies


@pytest.mark.parametrize(
    ("proxies", "peer", "forwarded_for", "proto", "seen"),
    [
        ([], "10.0.0.1", "192.0.2.1", "http", ("10.0.0.1", "https")),
        ([], "127.0.0.1", "203.0.113.9, 192.0.2.1", "http", ("192.0.2.1", "https")),
        ([], "::1", "192.0.2.1", "", ("192.0.2.1", "https")),
        ([], "::ffff:127.0.0.1", "192.0.2.1", "https", ("192.0.2.1", "https")),
        (["10.0.0.0/8"], "127.0.0.1", "192.0.2.1", "https", ("127.0.0.1", "http")),
        (["10.0.0.0/8"], "10.0.0.1", "203.0.113.9, 192.0.2.1, 10.0.0.2", "https", ("192.0.2.1", "https")),
        (["10.0.0.0/8"], "10.0.0.1", "192.0.2.1", "http", ("192.0.2.1", "http")),
        (["10.0.0.0/8"], "10.0.0.1", "nonsense", "", ("10.0.0.1", "https")),
        (["10.0.0.0/8"], "198.51.100.7", "192.0.2.1", "https", ("198.51.100.7", "http")),
    ],
)
def test_an_https_site_believes_named_proxies_or_else_loopback(rf, settings, proxies, peer, forwarded_for, proto, seen):
    settings.TRUSTED_PROXIES = list(map(ip_network, proxies))
    settings.PUBLIC_ORIGIN = urlsplit("https://baccarat.example")
    request = rf.get("/", REMOTE_ADDR=peer, headers={"X-Forwarded-For": forwarded_for, "X-Forwarded-Proto": proto})
    BelieveTrustedProxies(lambda _: HttpResponse())(request)
    assert (request.META["REMOTE_ADDR"], request.scheme) == seen


@pytest.mark.parametrize("origin", [None, urlsplit("http://baccarat.example")])
def test_a_plain_site_believes_no_unnamed_proxy(rf, settings, origin):
    settings.PUBLIC_ORIGIN = origin
    request = rf.get("/", REMOTE_ADDR="127.0.0.1", headers={"X-Forwarded-For": "192.0.2.1"})
    BelieveTrustedProxies(lambda _: HttpResponse())(request)
    assert request.META["REMOTE_ADDR"] == "127.0.0.1"
