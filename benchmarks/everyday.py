"""Scores sets of everyday cases: folders with docs/ and a claims.jsonl of claim, expected and kind.

python benchmarks/everyday.py benchmarks/cases/test
"""

import argparse
import json
from collections import Counter
from pathlib import Path

from veridic import Checker, Library
from veridic.sources.rows import read_records


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--effort", default="balanced")
    arguments = parser.parse_args()
    for folder in arguments.folders:
        library = Library.in_memory()
        if failed := library.add(folder / "docs").failed:
            parser.error(" ".join(failed.values()))
        rows = list(read_records(folder / "claims.jsonl"))
        results = Checker(library, effort=arguments.effort).check_many(row["claim"] for row in rows)
        said = [getattr(result, "verdict", "not_checked") for result in results]
        missed = [(row, verdict) for row, verdict in zip(rows, said, strict=True) if verdict != row["expected"]]
        figures = {
            "set": folder.name,
            "claims": len(rows),
            "right": len(rows) - len(missed),
            "false_supports": sum(verdict == "supported" for _, verdict in missed),
            "false_refutations": sum(verdict == "refuted" for _, verdict in missed),
            "missed_by_kind": Counter(row["kind"] for row, _ in missed),
        }
        print(json.dumps(figures))


if __name__ == "__main__":
    main()
