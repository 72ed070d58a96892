import json
import os
import subprocess
import sysconfig
from pathlib import Path

import pytest

SCRIPTS = sysconfig.get_path("scripts")


@pytest.fixture
def playhouse(tmp_path):
    """Runs the command that the wheel has installed, in an empty folder, and gives its output."""
    (tmp_path / "logs").mkdir()
    env = {"HOME": str(tmp_path), "PATH": SCRIPTS + os.pathsep + os.defpath}

    def run(*args):
        command = [Path(SCRIPTS, "playhouse"), *map(str, args)]
        done = subprocess.run(
            command, cwd=tmp_path, env=env, capture_output=True, text=True, check=False
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return json.loads(done.stdout) if "--json" in args else done.stdout

    return run
