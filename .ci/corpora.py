"""Runs the checks on votes, orders, mails and forum pages. Fails below a target, or the best so far."""

import re
import subprocess
import sys
import tomllib
from pathlib import Path

BEST = Path(__file__).with_name("best.toml")


def slips(output: str, figures: list[dict[str, float | str]]) -> list[str]:
    found = []
    for figure in figures:
        match = re.search(str(figure["pattern"]), output)
        if match is None:
            found.append(f"nothing matches {figure['pattern']}")
        elif not float(figure.get("at_least", 0)) <= float(match[1]) <= float(figure.get("at_most", "inf")):
            found.append(f'"{match[0]}" is worse than the best so far, in {BEST.name}')
    return found


def main(checks: Path) -> bool:
    failed = False
    for name, figures in tomllib.loads(BEST.read_text(encoding="utf-8")).items():
        done = subprocess.run([sys.executable, checks / name], stdout=subprocess.PIPE, text=True)
        worse = slips(done.stdout, figures)
        print(f"{name}: {done.stdout.strip()}", *worse, sep="\n")
        failed |= bool(done.returncode or worse)
    return failed


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
