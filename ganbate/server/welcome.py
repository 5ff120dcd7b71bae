"""What `ganbate serve` prints once it is ready."""

import io
import sys

import segno
from django.conf import settings

from ganbate.web.addresses import WILDCARDS, http_origin, network_hosts, own_origin

# The QR code's blocks are its light parts, so it needs white on black whatever the terminal's own colours are.
_WHITE_ON_BLACK, _OWN_COLOURS = "\x1b[97;40m", "\x1b[0m"


def welcome() -> str:
    origin, host, port = own_origin(), settings.LISTENING_ON, settings.LISTENING_PORT
    lines = [f"Ganbate is dealing at {origin}/baccarat"]
    if settings.PUBLIC_ORIGIN and not settings.LAN:
        return lines[0]
    origins = [http_origin(each, port) for each in network_hosts(host)]
    if not (origins or settings.PUBLIC_ORIGIN):
        if host in WILDCARDS:
            lines.append("This computer is on no network, so no phone can reach it. Connect it, and reload the room.")
        elif settings.LAN:
            lines.append(f"No phone can reach {host}. Leave out --host to serve the home network.")
        return "\n".join(lines)
    if settings.LAN:
        lines = [_qr_code(f"{origin}/rooms"), *lines]
        lines.append(f"Scan the code or open {origin}/rooms to make a room. Guests need the same Wi-Fi.")
    if others := [each for each in origins if each != origin]:
        lines.append(f"If a phone cannot reach that address, use {' or '.join(others)}")
    lines.append("The traffic is plain HTTP, which others on the network can read. Use no password that matters.")
    if settings.LAN:
        admin = http_origin("127.0.0.1" if host in WILDCARDS else host, port)
        lines.append(f"The admin opens only on this computer, at {admin}/admin/")
    return "\n".join(lines)


def _qr_code(url: str) -> str:
    drawing = io.StringIO()
    segno.make_qr(url).terminal(drawing, border=2, compact=True)
    before, after = (_WHITE_ON_BLACK, _OWN_COLOURS) if sys.stdout.isatty() else ("", "")
    return "\n".join(f"{before}{row}{after}" for row in drawing.getvalue().splitlines())
