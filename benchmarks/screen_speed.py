"""Screens articles from end to end, then runs a 4-layer, 312-wide BERT in PyTorch on the same windows.

    python benchmarks/screen_speed.py ARTICLES --first 300

The BERT has TinyBERT4's shape and random weights, which cost the same. It is handed its tokens, sorted by length.
"""

import argparse
import json
import time
from itertools import islice

import torch
import transformers

from veridic.screen.screener import Screener
from veridic.screen.words import Reading
from veridic.sources.articles import articles_to_screen


def timed(work):
    wall, processor = time.perf_counter(), time.process_time()
    work()
    return time.perf_counter() - wall, time.process_time() - processor


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("articles")
    parser.add_argument("--first", type=int, default=300)
    arguments = parser.parse_args()
    articles, screener = list(islice(articles_to_screen([arguments.articles]), arguments.first)), Screener()
    ours = timed(lambda: list(screener.screen_many(articles)))

    plans = [screener.reader.tokens(each) for each in map(screener.prepare, articles) if isinstance(each, Reading)]
    windows = [screener.reader.encoder.window(ids[start:end]).ids for ids, _, spans in plans for start, end in spans]
    windows = sorted(map(torch.tensor, windows), key=len)
    batches = [torch.nn.utils.rnn.pad_sequence(windows[at : at + 16], True) for at in range(0, len(windows), 16)]
    shape = transformers.BertConfig(hidden_size=312, num_hidden_layers=4, intermediate_size=1200)
    bert = transformers.BertForSequenceClassification(shape).eval()
    with torch.inference_mode():
        bert(batches[-1])
        peer = timed(lambda: [bert(batch, attention_mask=batch > 0) for batch in batches])
    figures = {
        "articles_per_s": len(articles) / ours[0],
        "bert_articles_per_s": len(articles) / peer[0],
        "speed_ratio": peer[0] / ours[0],
        "processor_time_ratio": peer[1] / ours[1],
    }
    print(json.dumps({name: round(figure, 2) for name, figure in figures.items()}))


if __name__ == "__main__":
    main()
