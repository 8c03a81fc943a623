import os
import shutil

import numpy as np
import pytest
import torch
import transformers
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from veridic.errors import ModelError
from veridic.runtime.arrays import softmax
from veridic.runtime.cache import converted
from veridic.runtime.encoder import CrossEncoder
from veridic.runtime.hub import locate
from veridic.runtime.quantise import quantise_rows
from veridic.text.judge import DEFAULT_JUDGE
from veridic.text.model import READER, SHIPPED

STOCK_RANKER = "cross-encoder/ms-marco-TinyBERT-L2-v2"
CLAIMS = ["The mill opened in 1902.", "The mill is made of steel.", "Cats sleep a lot.", "The mill never opened."]
PASSAGES = [
    "The stone mill opened in 1902, and ground wheat until the flood.",
    "A footpath follows the river.",
    # Long enough to reach DeBERTa's logarithmic position buckets.
    " ".join(f"Field {number} was sown with barley." for number in range(28)) + " The mill opened in 1902.",
]
PAIRS = [(claim, passage) for claim in CLAIMS for passage in PASSAGES]


def original_logits(folder, pairs):
    model = transformers.AutoModelForSequenceClassification.from_pretrained(folder).float().eval()
    tokeniser = transformers.AutoTokenizer.from_pretrained(folder)
    with torch.inference_mode():
        return np.concatenate([model(**tokeniser(*pair, return_tensors="pt")).logits.numpy() for pair in pairs])


@pytest.fixture(scope="module")
def reader():
    return CrossEncoder(locate(SHIPPED / READER))


@pytest.fixture
def published():
    from huggingface_hub import snapshot_download

    return lambda name: snapshot_download(name, allow_patterns=["*.json", "model.safetensors"])


def test_bert_matches_pytorch(published):
    expected = original_logits(published(STOCK_RANKER), PAIRS)
    checkpoint = locate(STOCK_RANKER)
    np.testing.assert_allclose(CrossEncoder(checkpoint, quantised=False)(PAIRS).logits, expected, atol=1e-3)
    np.testing.assert_allclose(CrossEncoder(checkpoint, quantised=True)(PAIRS).logits, expected, atol=0.5)


def test_deberta_matches_pytorch(published, tmp_path, monkeypatch):
    expected = original_logits(published(DEFAULT_JUDGE), [pair[::-1] for pair in PAIRS])
    checkpoint = locate(DEFAULT_JUDGE)
    quantised = CrossEncoder(checkpoint, claim_first=False, quantised=True)(PAIRS).logits
    assert quantised.argmax(axis=1).tolist() == expected.argmax(axis=1).tolist()
    assert np.abs(softmax(quantised) - softmax(expected)).mean() < 0.02
    monkeypatch.setenv("VERIDIC_CACHE", str(tmp_path / "cache"))  # too large to leave behind
    exact = CrossEncoder(checkpoint, claim_first=False, quantised=False)(PAIRS).logits
    shutil.rmtree(tmp_path / "cache")
    np.testing.assert_allclose(exact, expected, atol=1e-3)


@pytest.mark.parametrize("model", [SHIPPED / READER, DEFAULT_JUDGE])
def test_a_score_does_not_depend_on_its_batch(model):
    encoder = CrossEncoder(locate(model))
    pairs = PAIRS + [(f"The mill opened in {year}.", PASSAGES[0]) for year in range(1900, 1910)]
    alone = np.concatenate([encoder([pair]).logits for pair in pairs])
    np.testing.assert_allclose(encoder(pairs).logits, alone, atol=1e-5)


def test_attention_comes_back_with_its_own_window(reader):
    windows = [reader.window(range(2000, 2000 + length)) for length in (9, 12, 10, 30)]
    for window, attention in zip(windows, *reader.run(windows, "attention"), strict=True):
        assert len(attention) == len(window.ids)
        np.testing.assert_allclose(attention, reader.run([window], "attention")[0][0], atol=1e-6)


def test_only_conversions_long_unused_are_forgotten(tmp_path, monkeypatch):
    monkeypatch.setenv("VERIDIC_CACHE", str(tmp_path))
    checkpoint, mine = locate(STOCK_RANKER), tmp_path / "mine/model.onnx"
    stale, used = converted(checkpoint, True), converted(checkpoint, False)
    mine.parent.mkdir()
    mine.touch()
    for graph in (stale, used, mine):
        os.utime(graph, (0, 0))
    converted(checkpoint, False)
    converted(locate(SHIPPED / "ranker"), True)
    assert (stale.parent.exists(), used.exists(), mine.exists()) == (False, True, True)


@pytest.fixture(scope="module")
def judge():
    return CrossEncoder(locate(DEFAULT_JUDGE))


@given(st.text("ab.,'-[] é漢1", max_size=30) | st.sampled_from(PASSAGES))
def test_word_by_word_gives_the_tokeniser_s_own_tokens(reader, judge, text):
    for encoder in (reader, judge):
        assert encoder.tokenised(text) == encoder.tokeniser.encode(text.strip(), add_special_tokens=False).ids


def test_the_end_of_a_long_passage_is_read():
    ranker = CrossEncoder(locate(STOCK_RANKER))
    filler = "Sheep graze on the hill. " * 250
    silent, telling = ranker([(CLAIMS[0], filler), (CLAIMS[0], filler + PASSAGES[0] * 25)]).logits[:, 0]
    assert telling > silent + 2


def test_special_tokens_in_a_document_are_text(reader):
    written, spaced = reader([(CLAIMS[0], "a [SEP] b"), (CLAIMS[0], "a [ sep ] b")]).logits
    np.testing.assert_allclose(written, spaced, atol=1e-5)


@given(arrays(np.float32, (3, 9), elements=st.integers(-50_000, 50_000).map(lambda n: n / 1024)))
def test_quantised_neighbours_cannot_saturate(matrix):
    integers, scales = quantise_rows(matrix)
    assert np.abs(integers[:, :8].astype(int).reshape(3, 4, 2).sum(axis=2)).max() <= 128
    assert np.all(np.abs(integers * scales[:, None] - matrix) <= scales[:, None] * 0.501)


def test_a_folder_that_is_no_model_is_named(tmp_path):
    with pytest.raises(ModelError, match=r"lacks config\.json"):
        locate(tmp_path)


def test_damaged_weights_are_named(tmp_path):
    folder = shutil.copytree(SHIPPED / "ranker", tmp_path / "ranker")
    (folder / "model.safetensors").write_bytes(b"half")
    with pytest.raises(ModelError, match="damaged"):
        locate(folder)
