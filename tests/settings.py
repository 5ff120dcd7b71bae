"""The product's settings, cut off from the developer's own data and variables."""

import atexit
import gc
import os
import shutil
import sys
import tempfile

from tests.support.machine import use_sparingly

use_sparingly()

from tests.support.programs import clean_environment, free_port  # noqa: E402

# The `ganbate` command makes these two savings as well. Forked servers inherit the second from here.
gc.set_threshold(50_000)
os.environ["OPENBLAS_NUM_THREADS"] = "1"
ON_POSTGRESQL = os.environ.get("GANBATE_TEST_DATABASE") == "postgresql"
for name in os.environ.keys() - clean_environment().keys():
    del os.environ[name]
os.environ["GANBATE_DATA_DIR"] = tempfile.mkdtemp(prefix="ganbate-tests-")
# Hundreds of processes start in a run, and without bytecode each would compile the product again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False
os.environ.setdefault("GANBATE_TEST_START", "forked")
os.environ["GANBATE_RATE_LIMITS"] = "off"
atexit.register(shutil.rmtree, os.environ["GANBATE_DATA_DIR"], ignore_errors=True)
if ON_POSTGRESQL:
    os.environ["DATABASE_URL"] = f"postgres://postgres@127.0.0.1:{free_port()}/postgres"

from ganbate.settings import *  # noqa: E402, F403
from ganbate.settings import DATA_DIR, DATABASES, STATIC_ROOT, STORAGES  # noqa: E402

if not ON_POSTGRESQL:
    # A file, as in production: threads cannot race properly on a database in memory.
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}
STATIC_ROOT.mkdir()
STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
