"""The CPU time of whole commands, as a share of the first release's."""

import resource
import subprocess
import sys
import tempfile
from pathlib import Path

RELEASE = "19e5eb0"
REPOSITORY = Path(__file__).parents[2]
DAYS = REPOSITORY.parent / "shared" / "corpora" / "votes" / "days.jsonl"
RUNS = 3


def measure():
    commands = {
        "help_over_release": ["--help"],
        "demo_over_release": ["demo", "--game", "underdark", "--seed", "1"],
    }
    if DAYS.exists():
        commands["tally_over_release"] = ["tally", "--days", DAYS]
    with tempfile.TemporaryDirectory() as scratch:
        released = install_release(Path(scratch))
        return {key: share(released, arguments, scratch) for key, arguments in commands.items()}


def install_release(folder):
    subprocess.run([sys.executable, "-m", "venv", folder / "env"], check=True)
    python = folder / "env" / "bin" / "python"
    subprocess.run(
        [python, "-m", "pip", "install", "--quiet", f"git+{REPOSITORY.as_uri()}@{RELEASE}"], check=True
    )
    return python


def share(released, arguments, folder):
    """They take turns, and each counts its best run."""
    runs = [
        [cpu_seconds(python, arguments, folder) for python in (sys.executable, released)] for _ in range(RUNS)
    ]
    ours, theirs = map(min, zip(*runs, strict=True))
    return ours / theirs


def cpu_seconds(python, arguments, folder):
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    with tempfile.TemporaryDirectory(dir=folder) as own:
        subprocess.run(
            [python, "-I", "-m", "pbp", *arguments], cwd=own, stdout=subprocess.DEVNULL, check=True
        )
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
