import struct

import pytest

from casino.pages.home_screen import worker
from tests.support.html import attributes, text_of
from tests.support.programs import ROOT

pytestmark = pytest.mark.django_db


def test_the_manifest_makes_the_site_installable(client):
    page, answer = client.get("/baccarat"), client.get("/manifest.webmanifest")
    manifest = answer.json()
    assert "/manifest.webmanifest" in attributes(page, "href")
    assert answer["Content-Type"] == "application/manifest+json"
    assert (manifest["display"], manifest["start_url"]) == ("standalone", "/baccarat")
    assert manifest["theme_color"] in attributes(page, "content")
    kinds = [(icon["sizes"], icon["purpose"]) for icon in manifest["icons"]]
    assert kinds == [("192x192", "any"), ("512x512", "any"), ("512x512", "maskable")]
    for icon in manifest["icons"]:
        png = (ROOT / icon["src"].lstrip("/")).read_bytes()
        assert "{}x{}".format(*struct.unpack(">II", png[16:24])) == icon["sizes"]
        assert len(png) < 12_000


def test_the_workers_address_changes_with_the_language_and_the_verifier(client, monkeypatch):
    (english,), (korean,) = (
        attributes(client.get("/verify", headers={"Accept-Language": code}), "data-worker") for code in ("en", "ko")
    )
    assert english != korean
    assert worker.worker_url.__wrapped__("en") == english
    monkeypatch.setattr(worker, "render_verifier", lambda: "the next release")
    assert worker.worker_url.__wrapped__("en") != english


def test_the_page_offers_the_verifier_only_where_it_is_kept(client):
    assert "/verify/offline" in attributes(client.get("/no-network?verifier"), "href")
    without = client.get("/no-network")
    assert "/verify/offline" not in attributes(without, "href")
    assert "not on this device yet" in text_of(without)


def test_the_page_is_the_same_for_everyone(client, guest_client):
    assert guest_client.get("/no-network").text == client.get("/no-network").text
