import pytest

from tests.support.programs import serving


@pytest.fixture(scope="session")
def origin(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("server")) as url:
        yield url
