import random
import subprocess
import sys
import textwrap

import pytest
from oracle import G1, Bases


@pytest.fixture(autouse=True, scope="session")
def private_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("FIXBASE_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture
def rng():
    return random.Random(1)


@pytest.fixture(scope="session")
def bases():
    return Bases(G1, 101)


@pytest.fixture
def run_python(tmp_path):
    """Runs a script in a new interpreter, away from the source tree, and returns what it prints."""

    def run(script):
        command = [sys.executable, "-c", textwrap.dedent(script)]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=300)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    return run
