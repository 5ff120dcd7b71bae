"""The ways into a room that its pages show: a link, that link as a QR code, and a short code."""

from dataclasses import dataclass
from io import BytesIO
from urllib.parse import urlsplit

import segno
from django.http import HttpRequest
from django.urls import reverse

from casino.models import Room
from casino.rooms.join_codes import shown_code
from ganbate.web.addresses import is_this_machine_only, reachable_origin


@dataclass(frozen=True, slots=True)
class Invitation:
    link: str
    join_url: str
    # This is None while joining is closed.
    join_code: str | None
    qr_url: str
    # A television's browser opens this to type the code.
    screen_address: str

    @property
    def join_address(self) -> str:
        """The address of /join as a guest types it."""
        return self.join_url.partition("://")[2]

    @property
    def is_reachable(self) -> bool:
        """Whether another device could open the link."""
        return not is_this_machine_only(urlsplit(self.link).hostname or "")

    def qr_svg(self) -> bytes:
        """Return the link as a QR code that scales to any size. Cameras need its white border on a dark page."""
        drawing = BytesIO()
        segno.make_qr(self.link).save(drawing, kind="svg", omitsize=True, light="#fff")
        return drawing.getvalue()


def invitation_to(room: Room, request: HttpRequest) -> Invitation:
    origin = reachable_origin(request)
    return Invitation(
        link=origin + room.get_absolute_url(),
        join_url=origin + reverse("join"),
        join_code=shown_code(room),
        qr_url=reverse("room-qr", args=[room.code]),
        screen_address=origin.partition("://")[2] + reverse("screen"),
    )
