"""BERT and DeBERTa-v3 classifiers as graphs.

A batch's tokens lie end to end, so that sequences of any lengths share one reading of the weights. Only attention sees
them padded, a row a sequence. `packing.py` makes the inputs.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import ClassVar

import numpy as np

from veridic.errors import ModelError
from veridic.runtime.arrays import Floats
from veridic.runtime.checkpoint import Checkpoint
from veridic.runtime.graph import Graph

_EXACT_NEURONS = 16
_OUTLIER = 4.0


class _Encoder(ABC):
    root: ClassVar[str]
    pooler: ClassVar[tuple[str, str]]  # its weights and its activation
    requires: ClassVar[Mapping[str, object]]

    def __init__(self, checkpoint: Checkpoint, graph: Graph) -> None:
        self.weights, self.config, self.graph = checkpoint, checkpoint.config, graph
        self.heads: int = self.config["num_attention_heads"]
        self.width: int = self.config["hidden_size"]
        g = graph
        self.ids, self.positions, owners = (g.input(name, shape=["tokens"]) for name in ("ids", "positions", "owners"))
        slots = g.input("slots", shape=["sequences", "longest"])
        self.mask = g("Unsqueeze", g.input("mask", np.float32, ["sequences", "longest"]), [1, 2])
        self.firsts, self.length = g("Gather", slots, 0, axis=1), g("Shape", slots, start=1)
        # Gathering by these indexes pads and transposes at once, and undoes both.
        heads = np.arange(self.heads)
        by_head = g("Add", g("Mul", g("Unsqueeze", slots, [1]), 3 * self.heads), heads[:, None])
        self.padded = [g("Add", by_head, part * self.heads) for part in range(3)]
        rows = g("Add", g("Mul", g("Unsqueeze", owners, [1]), self.heads), heads)
        self.unpadded = g("Add", g("Mul", rows, self.length), g("Unsqueeze", self.positions, [1]))
        self.places = g("Add", g("Mul", owners, self.length), self.positions)

    @abstractmethod
    def embed(self, words: str) -> str: ...

    @abstractmethod
    def attend(self, x: str, name: str) -> str: ...

    def build(self) -> bytes:
        g, layers = self.graph, self.config["num_hidden_layers"]
        words = self.weights.blocks(f"{self.root}.embeddings.word_embeddings.weight")
        x = self.norm(self.embed(g.lookup(words, self.ids)), f"{self.root}.embeddings")
        tags = "tagger.weight" in self.weights.names  # a linear layer over every token
        for layer in range(layers):
            name = f"{self.root}.encoder.layer.{layer}"
            context = self.attend(x, f"{name}.attention.self")
            if layer == layers - 1 and not tags:  # only the first token is classified, so only it needs the rest
                x, context = (g("Gather", value, self.firsts) for value in (x, context))
            attended = g.linear(context, *self.parameters(f"{name}.attention.output.dense"))
            x = self.norm(g("Add", attended, x), f"{name}.attention.output")
            x = self.norm(self.feed_forward(x, name), f"{name}.output")
        outputs = {}
        if tags:
            outputs["tokens"] = g.linear(x, *self.parameters("tagger"), exact=True)
            x = g("Gather", x, self.firsts)
        pooler, activation = self.pooler
        pooled = g(activation, g.linear(x, *self.parameters(pooler), exact=True))
        logits = g.linear(pooled, *self.parameters("classifier"), exact=True)
        attention = g("ReduceMean", g("Gather", self.attention, 0, axis=2), [1], keepdims=0)
        outputs["attention"] = g("Gather", g("Reshape", attention, [-1]), self.places)
        return g.serialise(logits=logits, features=x, **outputs)

    def feed_forward(self, x: str, name: str) -> str:
        g = self.graph
        up, up_bias = self.parameters(f"{name}.intermediate.dense")
        down, bias = self.parameters(f"{name}.output.dense")
        # In DeBERTa a neuron or two a layer are thirty times as strong as the rest, and would use up all of int8's
        # range. Their outgoing weights give them away, so they can stay in floats with no calibration.
        strength = np.linalg.norm(down, axis=0)
        order = np.argsort(-strength, kind="stable")
        count = _EXACT_NEURONS if strength.max() > _OUTLIER * np.median(strength) else 0
        strong, rest = order[:count], np.sort(order[count:])
        residual = x
        if count:
            hidden = g("Gelu", g.linear(x, up[strong], up_bias[strong], exact=True))
            residual = g("Add", g("MatMul", hidden, down[:, strong].T), x)
        hidden = g("Gelu", g.linear(x, up[rest], up_bias[rest]))
        return g("Add", g.linear(hidden, down[:, rest], bias, after_gelu=True), residual)

    def parameters(self, name: str) -> tuple[Floats, Floats]:
        return self.weights[f"{name}.weight"], self.weights[f"{name}.bias"]

    def norm(self, x: str, name: str) -> str:
        parameters = self.parameters(f"{name}.LayerNorm")
        return self.graph("LayerNormalization", x, *parameters, epsilon=self.config["layer_norm_eps"])

    def project(self, x: str, *names: str) -> list[str]:
        """Queries, keys and values from one product, each as (sequence, head, token, width of a head)."""
        g = self.graph
        weight, bias = map(np.concatenate, zip(*map(self.parameters, names), strict=True))
        split = g("Reshape", g.linear(x, weight, bias), [-1, self.width // self.heads])
        return [g("Gather", split, part) for part in self.padded]

    def mix(self, scores: str, values: str) -> str:
        g = self.graph
        self.attention = g("Softmax", g("Add", scores, self.mask))  # the last layer's stays, as an output
        mixed = g("Reshape", g("MatMul", self.attention, values), [-1, self.width // self.heads])
        return g("Reshape", g("Gather", mixed, self.unpadded), [-1, self.width])


class _Bert(_Encoder):
    root, pooler = "bert", ("bert.pooler.dense", "Tanh")
    requires: ClassVar = {"hidden_act": "gelu"}

    def embed(self, words: str) -> str:
        g = self.graph
        positions = g("Gather", self.weights["bert.embeddings.position_embeddings.weight"], self.positions)
        kinds = self.weights["bert.embeddings.token_type_embeddings.weight"]
        segments = g("Gather", kinds, g.input("segments", shape=["tokens"]))
        return g("Add", g("Add", words, positions), segments)

    def attend(self, x: str, name: str) -> str:
        queries, keys, values = self.project(x, f"{name}.query", f"{name}.key", f"{name}.value")
        scale = (self.width // self.heads) ** -0.5
        return self.mix(self.graph("FusedMatMul", queries, keys, transB=1, alpha=scale), values)


class _Deberta(_Encoder):
    root, pooler = "deberta", ("pooler.dense", "Gelu")
    requires: ClassVar = {
        "hidden_act": "gelu",
        "norm_rel_ebd": "layer_norm",
        "pooler_hidden_act": "gelu",
        "position_biased_input": False,
        "relative_attention": True,
        "share_att_key": True,
        "type_vocab_size": 0,
    }

    def __init__(self, checkpoint: Checkpoint, graph: Graph) -> None:
        super().__init__(checkpoint, graph)
        g, longest = graph, self.config["max_position_embeddings"]
        relative = self.weights["deberta.encoder.rel_embeddings.weight"]
        relative -= relative.mean(axis=1, keepdims=True)
        relative /= np.sqrt(relative.var(axis=1, keepdims=True) + self.config["layer_norm_eps"])
        gain, bias = self.parameters("deberta.encoder.LayerNorm")
        self.relative = relative * gain + bias
        # For n tokens, the buckets of the 2n offsets from 1 - n to n, as a query sees a key and as a key sees a query.
        offsets = np.arange(1 - longest, longest + 1)
        span = g("Sub", [longest], self.length), g("Add", [longest], self.length)
        self.query_buckets, self.key_buckets = (g("Slice", self.bucket(sign * offsets), *span) for sign in (-1, 1))
        self.first = g("Sub", self.length, [1])
        self.last = g("Sub", g("Mul", g("Mul", self.length, self.length), [2]), [1])
        self.skewed = g("Concat", [0, 0], self.length, [-1], axis=0)

    def bucket(self, distances: np.ndarray) -> np.ndarray:
        """Near distances keep a bucket each; far ones share them on a logarithmic scale."""
        count, longest = self.config["position_buckets"], self.config["max_position_embeddings"]
        near, size = count // 2, np.abs(distances)
        far = near + np.ceil(np.log(np.maximum(size, near) / near) / np.log((longest - 1) / near) * (near - 1))
        signed = np.where(size <= near, distances, np.sign(distances) * far)
        return np.asarray(np.clip(signed + count, 0, 2 * count - 1), dtype=np.int64)

    def embed(self, words: str) -> str:
        return words

    def attend(self, x: str, name: str) -> str:
        g, scale = self.graph, (3 * self.width // self.heads) ** -0.5
        queries, keys, values = self.project(x, f"{name}.query_proj", f"{name}.key_proj", f"{name}.value_proj")
        content = g("FusedMatMul", queries, keys, transB=1, alpha=scale)
        from_queries = self.position_scores(queries, f"{name}.key_proj", self.query_buckets, scale)
        from_keys = self.position_scores(keys, f"{name}.query_proj", self.key_buckets, scale)
        return self.mix(g("Add", g("Add", content, from_queries), g("Transpose", from_keys, perm=[0, 1, 3, 2])), values)

    def position_scores(self, tokens: str, projection: str, buckets: str, scale: float) -> str:
        g = self.graph
        weight, bias = self.parameters(projection)
        # The projected positions depend on no input, so they are computed here, once.
        table = (self.relative @ weight.T + bias).reshape(len(self.relative), self.heads, -1).transpose(1, 0, 2)
        by_offset = g("FusedMatMul", tokens, g("Gather", table, buckets, axis=1), transB=1, alpha=scale)
        # Reading rows of 2n as rows of 2n - 1 shifts each by one more: offsets become positions, with no gather.
        flat = g("Slice", g("Reshape", by_offset, [0, 0, -1]), self.first, self.last, [2])
        return g("Slice", g("Reshape", flat, self.skewed), [0], self.length, [3])


def build(checkpoint: Checkpoint, graph: Graph) -> bytes:
    config = checkpoint.config
    kinds: dict[str, type[_Encoder]] = {"bert": _Bert, "deberta-v2": _Deberta}
    kind = kinds.get(config.get("model_type", ""))
    if kind is None or config.get("conv_kernel_size") or any(config.get(k) != v for k, v in kind.requires.items()):
        raise ModelError(
            f"The model in {checkpoint.folder} has an architecture that Veridic cannot run "
            f"({config.get('model_type')}). Name a BERT or DeBERTa-v3 classifier."
        )
    return kind(checkpoint, graph).build()
