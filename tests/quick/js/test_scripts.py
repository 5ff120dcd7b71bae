import subprocess
from pathlib import Path

import pytest

from tests.support.programs import require_node


@pytest.mark.parametrize("script", sorted(Path(__file__).parent.glob("*.test.js")), ids=lambda path: path.name)
def test_script(script):
    node = require_node()
    run = subprocess.run([node, "--test", script], capture_output=True, text=True, timeout=120)
    assert run.returncode == 0, run.stdout + run.stderr
