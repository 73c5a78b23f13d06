"""The benchmark. It needs Dovecot and Linux, and docs/speed.md gives its method."""

import argparse
import json
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[2]))

from tests.bench import against_release, crowd, intake, near_ties, night, quiet_thread
from tests.servers.dovecot import WHY_UNUSABLE

TARGETS = {
    "intake_over_floor": 5,
    "intake_growth": 12,
    "receipt_p95_s": 2,
    "quiet_poll_requests": 1,
    "idle_mb": 120,
    "night_of_30_s": 1,
    "every_kind_over_floor": 3,
    "near_ties": 12,
    "help_over_release": 0.3,
    "demo_over_release": 0.5,
    "tally_over_release": 0.5,
}


def main():
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("--json", action="store_true", help="print one JSON object")
    as_json = arguments.parse_args().json
    if WHY_UNUSABLE:
        sys.exit(f"The benchmark cannot run: {WHY_UNUSABLE}.")
    measured = (
        intake.measure()
        | crowd.measure()
        | quiet_thread.measure()
        | night.measure()
        | near_ties.measure()
        | against_release.measure()
    )
    if as_json:
        print(json.dumps({key: round(measured[key], 3) for key in TARGETS if key in measured}))
        return
    print(f"{'':22}{'measured':>10}{'at most':>10}")
    for key, figure in measured.items():
        verdict = "" if figure <= TARGETS.get(key, figure) else "  MISSED"
        print(f"{key:22}{figure:10.4g}{TARGETS.get(key, ''):>10}{verdict}")


if __name__ == "__main__":
    main()
