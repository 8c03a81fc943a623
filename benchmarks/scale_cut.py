"""Recall, speed and index size against the IDF cut, alpha. Prints a JSON line for each value.

    python benchmarks/scale_cut.py LIBRARY CLAIMS [--alphas 0 2 3] [--postings inf] [--first N] [--pages PAGES]

Recall is the share of verifiable claims with a whole group of evidence in the 16 passages that a check starts from:
with the claim's titles, as Veridic searches, and by words alone, as the thesis does. Veridic cuts when it searches, so
its index has one size. With --pages, the library's own, each cut is also made when indexing, to see what it would save.
`--postings inf` lets every term that is left find passages, so that the cut alone is measured.
"""

import argparse
import tempfile
from pathlib import Path
from unittest.mock import patch

from scale import clock, megabytes, searched, show, verifiable
from tantivy import Filter

import veridic
from veridic.evaluation.fever import line
from veridic.library.index import Snapshot
from veridic.library.schema import analysis

PASSAGES = 16
MOST_CUT = 20_000


def is_covered(gold, hits):
    lines = {line(hit.passage.id, sentence.line) for hit in hits for sentence in hit.passage.sentences}
    return any(group <= lines for group in gold.groups)


def size_without(cut, pages):
    analyser = analysis().filter(Filter.custom_stopword(cut)).build()
    with tempfile.TemporaryDirectory() as folder, patch("veridic.library.index.ANALYSER", analyser):
        veridic.Library(folder).add(pages)
        postings = sum(file.stat().st_size for file in Path(folder).rglob("*.idx")) / 1e6
        return {"terms_cut": len(cut), "postings_mb": postings, "disk_mb": megabytes(folder)}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("library")
    parser.add_argument("claims", type=Path)
    parser.add_argument("--alphas", type=float, nargs="+", default=[0, 2, 3, 4, 5, 6])
    parser.add_argument("--postings", type=float, default=Snapshot.postings_a_hit)
    parser.add_argument("--first", type=int)
    parser.add_argument("--pages")
    given = parser.parse_args()
    golds = verifiable(given.claims)[: given.first]
    for alpha in given.alphas:
        figures = {}
        for name, titled in (("titles", True), ("words", False)):
            snapshot = veridic.Library(given.library).snapshot()
            snapshot.min_idf, snapshot.postings_a_hit, covered, spent = alpha, given.postings, 0, 0.0
            results = searched(snapshot, golds, PASSAGES, titled)
            for gold in golds:
                with clock() as seconds:
                    hits = next(results)
                covered, spent = covered + is_covered(gold, hits), spent + seconds["cpu_s"]
            figures |= {f"{name}_recall": 100 * covered / len(golds), f"{name}_per_cpu_s": len(golds) / spent}
        if given.pages:
            common = (term for term, _ in snapshot.searcher.commonest("words", "", MOST_CUT))
            figures |= size_without([term for term in common if snapshot.idf(term) < alpha], given.pages)
        show(alpha=alpha, claims=len(golds), **figures)


if __name__ == "__main__":
    main()
