"""Draws the manual's plots.

python benchmarks/plots.py speed docs/speed.png NAME=RESULTS...         each file holds compare.py's lines
python benchmarks/plots.py reliability docs/reliability.png NAME=RESULT...   each holds `eval fever --json`'s line
"""

import json
import sys
from pathlib import Path

from matplotlib.figure import Figure
from matplotlib.ticker import NullFormatter, ScalarFormatter

FEWEST_IN_A_BIN = 20


def speed(figure, runs):
    for axes, (name, rows) in zip(figure.subplots(1, len(runs), squeeze=False)[0], runs.items(), strict=True):
        points = [(row["claims_per_s"], 100 * row["fever_score"]) for row in rows]
        axes.plot(*points[0], "s", color="grey")
        axes.plot(*zip(*points[1:], strict=True), "o-")
        for row, point in zip(rows, points, strict=True):
            offset, side = ((-7, -4), "right") if row["system"] == "thorough" else ((4, 6), "left")
            axes.annotate(row["system"], point, xytext=offset, textcoords="offset points", ha=side)
        axes.set(title=name, xscale="log", xlabel="claims a second", ylabel="FEVER score")
        axes.xaxis.set(major_formatter=ScalarFormatter(), minor_formatter=NullFormatter())
        axes.margins(0.15)


def reliability(figure, runs):
    axes = figure.subplots()
    axes.plot([0, 1], [0, 1], ":", color="grey", label="perfect")
    for (name, (row,)), marker in zip(runs.items(), "osD^v*", strict=False):
        points = [(said, was) for said, was, count in row["reliability"] if count >= FEWEST_IN_A_BIN]
        axes.plot(*zip(*points, strict=True), marker=marker, label=name)
    axes.set(xlabel="confidence", ylabel="share that is right", xlim=(0, 1), ylim=(0, 1))
    axes.legend()


def main():
    kind, output, *sources = sys.argv[1:]
    files = dict(source.split("=", 1) for source in sources)
    runs = {name: list(map(json.loads, Path(file).read_text().splitlines())) for name, file in files.items()}
    figure = Figure((8, 3.8), dpi=100, layout="constrained")
    {"speed": speed, "reliability": reliability}[kind](figure, runs)
    figure.savefig(output)


if __name__ == "__main__":
    main()
