"""What the benchmarks share: running a command, and counting what it cost."""
import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

EXAMPLES = Path(__file__).resolve().parents[2] / "resources" / "examples"
GOAL_NOT_MET = 1


class Measured(NamedTuple):
    output: str
    seconds: float
    megabytes: float


def measure(command):
    """Runs a command to its end. The memory is its peak resident size."""
    start = time.monotonic()
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if os.waitstatus_to_exitcode(status) not in (0, GOAL_NOT_MET):
        sys.exit(f"{command[0]} failed")
    return Measured(output, time.monotonic() - start, usage.ru_maxrss * 1024 / 1e6)


def instructions(command, within=None):
    """Millions of instructions in the whole process, or only within the functions that match a pattern."""
    with tempfile.NamedTemporaryFile("r") as profile:
        only = [f"--toggle-collect={within}"] if within else []
        measure(["valgrind", "--tool=callgrind", "--quiet", f"--callgrind-out-file={profile.name}", *only, *command])
        count = int(re.search(r"^(?:totals|summary): (\d+)", profile.read(), re.MULTILINE).group(1))
    if count == 0:
        sys.exit(f"No function matches {within}")
    return count / 1e6


def use_price_store_in(folder):
    os.environ["STOKER_DATA_DIR"] = os.environ["STOKER_SITE_DIR"] = str(folder)


def readme_job_in(folder):
    """Saves the job that the README shows, and returns its path."""
    readme = (EXAMPLES.parents[1] / "README.md").read_text(encoding="utf-8")
    path = Path(folder, "readme.stoker")
    path.write_text(re.search(r"echo '(.*?)' > job.stoker", readme, re.DOTALL).group(1))
    return path
