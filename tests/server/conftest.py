import pytest

from tests.support.programs import Server


@pytest.fixture(scope="session")
def origin(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as server:
        yield server.origin
    assert " ERROR " not in server.output()
