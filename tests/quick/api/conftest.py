import pytest
from django.test import Client

from ganbate.accounts.tokens import create_token


class Api(Client):
    def post(self, path, data="", **options):
        return super().post(path, data, **{"content_type": "application/json", **options})


@pytest.fixture
def public(db):
    return Api()


@pytest.fixture
def api(guest):
    return Api(headers={"Authorization": f"Bearer {create_token(player=guest, label='tests')}"})


@pytest.fixture
def problem():
    def read(response):
        assert response["Content-Type"] == "application/problem+json"
        body = response.json()
        assert body["status"] == response.status_code
        return body["status"], body["code"], body["detail"]

    return read
