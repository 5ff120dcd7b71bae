import subprocess
from pathlib import Path

import pytest

from tests.support.programs import require


@pytest.mark.parametrize("script", sorted(Path(__file__).parent.glob("*.test.js")), ids=lambda path: path.name)
def test_script(script):
    node = require("node", get_it="apt install nodejs, or brew install node (version 20 or later)")
    run = subprocess.run([node, "--test", script], capture_output=True, text=True, timeout=120)
    assert run.returncode == 0, run.stdout + run.stderr
