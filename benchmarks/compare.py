"""Runs Veridic's efforts and a baseline on the same claims, one after another, and prints a JSON line for each.

    python benchmarks/compare.py PAGES CLAIMS --first 300 --baseline "other-env/bin/python stack.py"

The baseline takes PAGES CLAIMS --first N, and prints its figures as a JSON line. It indexes in every run, so
Veridic's peak memory here is the larger of its `add` and its `eval`.
"""

import argparse
import json
import os
import shlex
import subprocess
import sys
import tempfile
import time
from pathlib import Path

VERIDIC = Path(sys.executable).with_name("veridic")


def run(*command):
    """The last line that a command prints, and its peak memory in MB."""
    with subprocess.Popen(list(map(str, command)), stdout=subprocess.PIPE, text=True) as process:
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{shlex.join(process.args)} failed.")
    return json.loads(output.splitlines()[-1]), usage.ru_maxrss >> (20 if sys.platform == "darwin" else 10)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("pages")
    parser.add_argument("claims")
    parser.add_argument("--first", type=int, default=300)
    parser.add_argument("--baseline", required=True, type=shlex.split)
    parser.add_argument("--efforts", nargs="+", default=["fast", "balanced", "thorough"])
    arguments = parser.parse_args()
    first = "--first", arguments.first

    baseline, _ = run(*arguments.baseline, arguments.pages, arguments.claims, *first)
    print(json.dumps({"system": "stack", **baseline}), flush=True)
    with tempfile.TemporaryDirectory() as library:
        common = "--library", library, "--json"
        started = time.perf_counter()
        _, adding_mb = run(VERIDIC, "add", arguments.pages, *common)
        adding_s = round(time.perf_counter() - started, 1)
        for effort in arguments.efforts:
            figures, checking_mb = run(VERIDIC, "eval", "fever", arguments.claims, *first, "--effort", effort, *common)
            peak_mb = max(adding_mb, checking_mb)
            ratios = {
                "speed_ratio": round(figures["claims_per_s"] / baseline["claims_per_s"], 1),
                "memory_ratio": round(peak_mb / baseline["peak_mb"], 2),
            }
            print(
                json.dumps({"system": effort, **figures, "peak_mb": peak_mb, "add_s": adding_s, **ratios}), flush=True
            )


if __name__ == "__main__":
    main()
