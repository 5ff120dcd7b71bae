"""Serving a home network. Its addresses here are made up, and nothing connects to them."""

import io
from ipaddress import ip_network
from urllib.parse import urlsplit

import ifaddr
import pytest
import segno
from django.test import Client

from casino.table.handshake import is_own_origin
from ganbate.accounts.views.password_reset import site_origin
from ganbate.environment import SetupError
from ganbate.server import launch
from ganbate.server.welcome import welcome
from ganbate.web.addresses import machine_addresses
from ganbate.web.home_network import allowed_hosts
from tests.support.html import text_of
from tests.support.rooms import room_of

pytestmark = pytest.mark.django_db

LAPTOP = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "wlan0": "192.168.1.27"}


@pytest.fixture
def serve(settings, monkeypatch):
    def with_options(host="0.0.0.0", *, lan=True, url=None, interfaces=LAPTOP):
        adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(address, 24, name)]) for name, address in interfaces.items()]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
        if url:
            settings.PUBLIC_ORIGIN = urlsplit(url)
            settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, settings.PUBLIC_ORIGIN.hostname]
        settings.LISTENING_ON, settings.LAN, settings.ALLOWED_HOSTS = host, lan, allowed_hosts(host, lan=lan)

    return with_options


def is_answered(host):
    """Say whether a page is served under this host, and check that its socket is treated alike."""
    status = Client().get("/join", headers={"Host": host}).status_code
    assert status == (200 if is_own_origin({b"host": host.encode(), b"origin": f"http://{host}".encode()}) else 400)
    return status == 200


def test_the_likeliest_address_comes_first(serve):
    others = {"eth0": "10.0.0.4", "vboxnet0": "192.168.56.1", "eth1": "169.254.3.3", "eth2": ("fe80::1", 0, 2)}
    serve(interfaces=others | LAPTOP)
    assert machine_addresses() == ["192.168.1.27", "10.0.0.4", "192.168.56.1", "172.17.0.1"]


@pytest.mark.parametrize("options", [{}, {"lan": False}, {"host": "::", "lan": False}])
def test_addresses_and_private_names_are_answered_but_no_public_name(serve, options):
    serve(**options)
    ours = ["192.168.1.27:8000", "10.9.9.9", "[fd00::1]:8000", "localhost", "den:8000", "Den.local", "den.home.arpa"]
    theirs = ["rebind.example", "192.168.1.27.example", "den.local.example", "local.example.", "a b", "*"]
    assert [host for host in ours + theirs if is_answered(host)] == ours


@pytest.mark.parametrize("options", [{"host": "127.0.0.1"}, {"url": "http://baccarat.example"}])
def test_other_sites_answer_no_more_hosts(serve, options):
    serve(lan=False, **options)
    assert [host for host in ("192.168.1.27", "den", "den.local", "localhost") if is_answered(host)] == ["localhost"]


def test_a_neighbours_page_can_neither_post_nor_open_a_socket(serve):
    serve()
    assert not is_own_origin({b"host": b"192.168.1.27:8000", b"origin": b"http://192.168.1.66:8000"})
    phone = Client(enforce_csrf_checks=True, headers={"Host": "192.168.1.27:8000"})
    form = {"csrfmiddlewaretoken": phone.get("/join").cookies["csrftoken"].value}
    for origin, status in (("http://192.168.1.66:8000", 403), ("http://192.168.1.27:8000", 302)):
        assert phone.post("/baccarat/confirm-age", form, headers={"Origin": origin}).status_code == status
    assert not phone.cookies["ganbate_session"]["secure"]


@pytest.mark.parametrize("path", ["/admin/login/", "/metrics"])
def test_only_the_hosts_machine_opens(serve, settings, path):
    def status(peer, forwarded):
        headers = {"Host": "localhost", "X-Forwarded-For": forwarded, "Authorization": "Bearer token"}
        return Client(REMOTE_ADDR=peer).get(path, headers=headers).status_code

    serve()
    settings.METRICS_TOKEN = "token"
    assert [status(peer, "127.0.0.1") for peer in ("::1", "::ffff:127.0.0.1", "192.168.1.66")] == [200, 200, 403]
    settings.TRUSTED_PROXIES = [ip_network("0.0.0.0/0")]
    assert (status("192.168.1.66", "127.0.0.1"), status("127.0.0.1", "192.168.1.66")) == (403, 403)


def test_the_admin_opens_on_a_machine_that_listens_on_one_address(serve):
    serve("192.168.1.27")
    clients = [Client(REMOTE_ADDR=peer, SERVER_NAME="192.168.1.27") for peer in ("192.168.1.27", "192.168.1.66")]
    assert [client.get("/admin/login/").status_code for client in clients] == [200, 403]


@pytest.mark.parametrize(
    ("options", "browser_at", "origin"),
    [
        ({}, "localhost:8000", "http://192.168.1.27:8000"),
        ({}, "[::1]:8000", "http://192.168.1.27:8000"),
        ({}, "0.0.0.0:8000", "http://192.168.1.27:8000"),
        ({}, "den:8000", "http://192.168.1.27:8000"),
        ({}, "10.0.0.4:9000", "http://10.0.0.4:9000"),
        ({"url": "http://den.lan"}, "localhost:8000", "http://den.lan"),
        ({"interfaces": {}}, "localhost:8000", "http://localhost:8000"),
        ({"host": "127.0.0.1", "lan": False}, "localhost:8000", "http://localhost:8000"),
    ],
)
def test_an_invitation_has_an_address_that_guests_can_reach(serve, options, browser_at, origin):
    serve(**options)
    room, _ = room_of("Ana")
    browser, link = Client(headers={"Host": browser_at}), origin + room.get_absolute_url()
    shown = text_of(browser.get(room.get_absolute_url()))
    assert (link in shown, f"{origin.removeprefix('http://')}/join" in shown) == (True, True)
    assert ("Only this computer can open" in shown) == ("localhost" in origin)
    segno.make_qr(link).save(drawing := io.BytesIO(), kind="svg", omitsize=True, light="#fff")
    assert browser.get(f"{room.get_absolute_url()}/qr.svg").content == drawing.getvalue()
    assert browser.get("/rooms/nowhere/qr.svg").status_code == 404


def test_a_reset_link_never_names_a_host_that_the_request_chose(serve, rf):
    serve()
    assert site_origin(rf.get("/", headers={"Host": "192.168.1.66"})) == "http://192.168.1.27:8000"


def test_the_terminal_gives_the_address_its_qr_code_and_a_warning(serve):
    serve()
    segno.make_qr("http://192.168.1.27:8000/rooms").terminal(drawing := io.StringIO(), border=2, compact=True)
    assert welcome().startswith(f"{drawing.getvalue()}Ganbate is dealing at http://192.168.1.27:8000/baccarat\n")
    for words in ("plain HTTP", "use http://172.17.0.1:8000", "http://127.0.0.1:8000/admin/"):
        assert words in welcome()


@pytest.mark.parametrize(
    ("options", "origin", "then"),
    [
        ({"lan": False}, "http://192.168.1.27:8000", "plain HTTP"),
        ({"interfaces": {"lo": "127.0.0.1"}}, "http://127.0.0.1:8000", "on no network"),
        ({"host": "::1"}, "http://[::1]:8000", "No phone can reach"),
        ({"host": "127.0.0.1", "lan": False}, "http://127.0.0.1:8000", ""),
        ({"url": "https://baccarat.example", "lan": False}, "https://baccarat.example", ""),
    ],
)
def test_the_terminal_says_who_can_reach_the_site(serve, options, origin, then):
    serve(**options)
    first, _, rest = welcome().partition("\n")
    assert first == f"Ganbate is dealing at {origin}/baccarat"
    assert then in rest if then else not rest


def test_an_https_site_is_not_served_in_plain(serve):
    serve(url="https://baccarat.example")
    with pytest.raises(SetupError, match="GANBATE_URL names an https site"):
        launch.serve("127.0.0.1", 0, 1, lan=True)
