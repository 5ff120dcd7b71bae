import pytest

from tests.support.sites import KINDS, running_site


@pytest.fixture(params=KINDS)
def kind(request):
    return request.param


@pytest.fixture
def site(kind, tmp_path):
    with running_site(kind, tmp_path / "site") as running:
        yield running
