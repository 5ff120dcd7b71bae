"""The last commit, installed in each way that the README offers, serves the same table."""

import re
import shutil
import subprocess
import sys
from itertools import takewhile

import pytest
import requests

from tests.support.hosting import dockerfile, image_command
from tests.support.programs import ROOT, free_port, require, serving


def run(*command):
    subprocess.run(command, check=True, timeout=900)


def table_served_at(origin):
    """Play a deal, and return the page's static files by name."""
    browser = requests.Session()
    browser.get(f"{origin}/baccarat")
    page = browser.post(f"{origin}/baccarat/confirm-age", {"csrfmiddlewaretoken": browser.cookies["csrftoken"]}).text
    fields = dict(re.findall(r'name="(csrfmiddlewaretoken|request_key|server_seed_hash)" value="([^"]+)"', page))
    page = browser.post(f"{origin}/baccarat", fields | {"banker": "10"}).text
    assert "data-verdict" in page
    files = {path: requests.get(origin + path) for path in re.findall(r'"(/static/[^"#]+)', page)}
    assert {answer.status_code for answer in files.values()} == {200}
    return {path: answer.content for path, answer in files.items()}


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    folder = tmp_path_factory.mktemp("clone")
    run(require("git", get_it="apt install git"), "clone", "--quiet", ROOT, folder)
    return folder


@pytest.fixture(scope="module")
def from_make_run(clone, tmp_path_factory):
    data_dir = tmp_path_factory.mktemp("data")
    with serving(data_dir, command=("make", "run", "PORT=0"), cwd=clone, patience=900, first_start=True) as origin:
        return table_served_at(origin)


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_install_outside_the_checkout_serves_the_same_table(source, clone, from_make_run, tmp_path):
    run(sys.executable, "-m", "venv", tmp_path / "venv")
    pip = tmp_path / "venv/bin/pip"
    package = f"git+file://{clone}"
    if source == "wheel":
        run(pip, "wheel", "--quiet", "--no-deps", "--wheel-dir", tmp_path, clone)
        (package,) = tmp_path.glob("*.whl")
    run(pip, "install", "--quiet", "--constraint", clone / "constraints.txt", package)
    command = (tmp_path / "venv/bin/ganbate", "serve", "--port", "0")
    with serving(tmp_path / "data", command=command, cwd=tmp_path, first_start=True) as origin:
        assert table_served_at(origin) == from_make_run


def test_the_dockerfiles_commands_serve_the_same_table(clone, from_make_run, tmp_path):
    source, programs, port = tmp_path / "src", tmp_path / "venv/bin", free_port()
    source.mkdir()
    for name, rest in takewhile(lambda instruction: instruction[0] != "FROM", dockerfile()[1:]):
        if name == "COPY":
            *paths, target = rest.split()
            run("cp", "-R", *(clone / path for path in paths), source / target)
        elif name == "RUN":
            words = rest.replace("/opt/ganbate", str(programs.parent)).replace("--no-cache-dir", "").split()
            subprocess.run([sys.executable if word == "python" else word for word in words], cwd=source, check=True)
    shutil.rmtree(source)
    command = image_command("ENTRYPOINT", port) + image_command("CMD", port)
    with serving(tmp_path / "data", command=command, cwd=tmp_path, first_start=True, PATH=programs) as origin:
        assert table_served_at(origin) == from_make_run
        assert subprocess.run(image_command("HEALTHCHECK", port), env={"PATH": str(programs)}).returncode == 0
    assert list(programs.parent.glob("lib/*/site-packages/ganbate/locale/*"))
