"""Invented data, small enough to train every kind of model on in seconds."""

import csv
import json
import string
from itertools import product
from random import Random

MILLS = [f"{a} {b} Mill" for a, b in product(["Ash", "Elm", "Oak", "Yew", "Fir"], ["Hill", "Lane", "Ford", "Moor"])]
LESSONS = [
    ("Its walls are painted red.", "has red walls", "SUPPORTS"),
    ("It grinds only wheat.", "grinds rye", "REFUTES"),
    ("A stream runs beside it.", "has a shop", "NOT ENOUGH INFO"),
]
PAIRS = [
    {"title": mill, "evidence": evidence, "claim": f"{mill} {said}.", "label": label}
    for mill in MILLS
    for evidence, said, label in LESSONS
]
PAGES = [
    {"id": mill.replace(" ", "_"), "text": "", "lines": "\n".join(f"{n}\t{row[0]}" for n, row in enumerate(LESSONS))}
    for mill in MILLS
]
CLAIMS = [
    {"claim": f"{mill} {said}.", "label": label, "evidence": [[[0, 0, page["id"], line]]] if line < 2 else []}
    for mill, page in zip(MILLS, PAGES, strict=True)
    for line, (_, said, label) in enumerate(LESSONS)
]
DEBATE = [
    {"text": "Taxes rose by 40 percent in 2010.", "verdict": 1},
    {"text": "I love this country.", "verdict": -1},
    {"text": "I had lunch with my son.", "verdict": 0},
]
KINDS = [{"kind": "greeting", "text": "Hello there!"}]
PROSE = "The old mill grinds rye."
STYLES = {"garden": "rose soil seed hedge spade lawn", "advert": "buy cheap sale offer deal price"}

# People are citizens of the land of their birth. No fact says so of the guests.
FACTS = [
    *(f"Town {n}\tcountry\tLand {n % 4}" for n in range(12)),
    *(f"Person {n}\tplace of birth\tTown {n % 12}\nPerson {n}\tcitizen of\tLand {n % 4}" for n in range(60)),
    *(f"Guest {n}\tplace of birth\tTown {n % 12}" for n in range(40)),
]
TRUE, FALSE = ([f"Guest {n}\tcitizen of\tLand {(n + shift) % 4}" for n in range(40)] for shift in (0, 1))


def article(style, seed, phrases=8):
    random = Random(seed)
    return " ".join(f"{random.choice(STYLES[style].split())} and the" for _ in range(phrases)) + "."


def news(phrases=8):
    return [
        {
            "text": article(kind, n, phrases),
            "site": f"{kind}{n % 8}.example",
            "reliable": kind == "garden",
            "type": kind,
        }
        for n in range(60)
        for kind in STYLES
    ]


def write(path, content):
    """Text, lines, or rows in the format that the extension names."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if isinstance(content, str):
        path.write_text(content, encoding="utf-8")
    elif isinstance(content[0], str):
        write(path, "\n".join(content) + "\n")
    elif path.suffix == ".csv":
        with path.open("w", encoding="utf-8", newline="") as file:
            table = csv.DictWriter(file, content[0])
            table.writeheader()
            table.writerows(content)
    else:
        write(path, list(map(json.dumps, content)))
    return path


def write_training_set(folder):
    """The files that TRAINING reads, with untrained BERTs in `base` and `judge`."""
    files = {"pairs.jsonl": PAIRS, "pages.jsonl": PAGES, "dev.jsonl": CLAIMS, "news.jsonl": news(20)}
    files |= {"debate.csv": DEBATE, "kinds.csv": KINDS, "prose.txt": PROSE}
    files |= {"facts.tsv": FACTS, "true.tsv": TRUE, "false.tsv": FALSE}
    text = " ".join(write(folder / name, rows).read_text() for name, rows in files.items())
    _write_bert(folder / "base", text, ["relevant"])
    _write_bert(folder / "judge", text, ["entailment", "contradiction", "neutral"])


TRAINING = {
    "reader": "train reader pairs.jsonl --output reader --base base --ranker-base base",
    "screen": "train screen news.jsonl --output screen --base base",
    "emba": "train emba pairs.jsonl --output emba --dev dev.jsonl --against pages.jsonl --vectors base",
    "graph": "train graph --true true.tsv --false false.tsv --output graph --base base --library facts",
    "claims": "train claims debate.csv --kinds kinds.csv --facts prose.txt --output claims --base base --layers 2",
}


def _write_bert(folder, text, labels):
    import torch
    import transformers

    letters = string.ascii_lowercase + string.digits
    words = sorted(set("".join(c if c.isalpha() else " " for c in text.lower()).split()))
    pieces = "[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *letters, *string.punctuation, *words
    vocabulary = {piece: n for n, piece in enumerate(dict.fromkeys([*pieces, *(f"##{c}" for c in letters)]))}
    shape = {"hidden_size": 32, "intermediate_size": 64, "num_hidden_layers": 2, "num_attention_heads": 2}
    torch.manual_seed(0)
    config = transformers.BertConfig(
        vocab_size=len(vocabulary), id2label=dict(enumerate(labels)), initializer_range=0.1, **shape
    )
    transformers.BertForSequenceClassification(config).save_pretrained(folder)
    transformers.BertTokenizer(vocab=vocabulary).save_pretrained(folder)
