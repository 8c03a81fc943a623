"""EMBA as a graph, for one claim and its sentences. `training/emba/network.py` is the same network in PyTorch."""

import numpy as np

from veridic.runtime.arrays import Floats
from veridic.runtime.checkpoint import Checkpoint
from veridic.runtime.graph import Graph

_GATES = [0, 3, 1, 2]  # ONNX keeps input, output, forget, cell; PyTorch input, forget, cell, output
_NEVER = np.float32(-1e4)


class _Emba:
    """Sequences are (word, sentence, width), as the engine's LSTM takes them. The claim is one sentence."""

    def __init__(self, checkpoint: Checkpoint, graph: Graph) -> None:
        self.weights, self.graph = checkpoint, graph

    def build(self) -> bytes:
        g = self.graph
        rows, roles = (g.input(name, shape=("words", "sentences")) for name in ("pages", "roles"))
        lengths = g.input("lengths", np.int32, ["sentences"])
        same = g.input("same", np.float32, ["claimed", "places"])
        padding = g("Mul", g.cast(g("Less", rows, 0), np.float32), _NEVER)

        words = self.embed()
        claim = self.lstm(g("Gather", words, g.input("claim", shape=("claimed", 1))), "context")
        pages = g("Add", g("Gather", words, rows), g("Gather", self.weights["roles.weight"], roles))
        claim, pages = self.flat(claim), self.flat(self.lstm(pages, "context", lengths))
        similarity = g(
            "Sum",
            g("FusedMatMul", g("Mul", claim, self.weights["product"]), pages, transB=1),
            g("MatMul", claim, self.weights["claim_term.weight"].T),
            g("FusedMatMul", self.weights["page_term.weight"], pages, transB=1),
            g("Mul", same, self.weights["same"]),
        )

        on_claim = g("Softmax", g("Transpose", similarity))
        matched = self.match(pages, claim, on_claim, g("Transpose", same), "page_matching")
        states = self.lstm(
            g("Reshape", matched, g("Concat", g("Shape", rows), [-1], axis=0)), "page_aggregation", lengths
        )
        selection = g("Squeeze", self.linear(self.ends(states, lengths), "selection"), [1])

        prior = g("Add", padding, g("Neg", g("Softplus", g("Neg", selection))))
        attention = g("Softmax", g("Add", similarity, g("Reshape", prior, [1, -1])))
        matched = self.match(claim, pages, attention, same, "claim_matching")
        x = self.flat(self.lstm(g("Unsqueeze", matched, [1]), "claim_aggregation"))
        for layer in range(2):
            x = g("Tanh", self.convolve(g("Pad", x, [1, 0, 1, 0]), f"convolutions.{layer}", 3, axis=0))
        verdict = self.linear(g("ReduceMax", x, [0], keepdims=0), "verdict")
        return g.serialise(verdict=verdict, selection=selection, attention=attention)

    def embed(self) -> str:
        g, config = self.graph, self.weights.config
        pieces, letters = (
            g.input("pieces", shape=("distinct", "pieces")),
            g.input("letters", shape=("distinct", "bytes")),
        )
        ones = np.ones(config["vector_size"], np.float32)
        vectors = g.lookup(self.weights.blocks(config["vectors"]), pieces)
        present = g("Unsqueeze", g.cast(g("GreaterOrEqual", pieces, 0), np.float32), [2])
        total = g("ReduceSum", g("Mul", vectors, present), [1], keepdims=0)
        words = self.linear(g("LayerNormalization", total, ones), "embedding.words")
        spelled = g("Gather", self.weights["embedding.letters.weight"], letters)
        filtered = g("ReduceMax", self.convolve(spelled, "embedding.filters", 5, axis=1), [1], keepdims=0)
        x = g("Concat", words, g("Tanh", filtered), axis=1)
        gate, change = g("Sigmoid", self.linear(x, "embedding.gate")), g("Tanh", self.linear(x, "embedding.change"))
        return g("Add", x, g("Mul", gate, g("Sub", change, x)))

    def lstm(self, x: str, name: str, *lengths: str) -> str:
        def both(part: str) -> Floats:
            stacked = np.stack([self.weights[f"{name}.directions.{direction}.{part}_l0"] for direction in range(2)])
            return stacked.reshape(2, 4, -1)[:, _GATES].reshape(stacked.shape)

        g, recurrent = self.graph, both("weight_hh")
        biases = np.hstack([both("bias_ih"), both("bias_hh")])
        settings = {"direction": "bidirectional", "hidden_size": recurrent.shape[2]}
        states = g("LSTM", x, both("weight_ih"), recurrent, biases, *lengths, **settings)
        return g("Reshape", g("Transpose", states, perm=[0, 2, 1, 3]), [0, 0, -1])

    def ends(self, states: str, lengths: str) -> str:
        """Each direction's last state, for each sentence."""
        g, width = self.graph, self.weights["selection.weight"].shape[1] // 2
        last = g("Unsqueeze", g("Sub", g.cast(lengths, np.int64), 1), [1])
        forwards = g(
            "GatherND", g("Transpose", g("Slice", states, [0], [width], [2]), perm=[1, 0, 2]), last, batch_dims=1
        )
        return g("Concat", forwards, g("Slice", g("Gather", states, 0), [width], [2 * width], [1]), axis=1)

    def match(self, words: str, others: str, attention: str, same: str, name: str) -> str:
        g = self.graph
        attended = g("MatMul", attention, others)
        mixed = self.linear(g("Concat", words, attended, g("Mul", words, attended), axis=1), f"{name}.mix", exact=False)
        found = g("ReduceSum", g("Mul", attention, same), [1])
        return g("Tanh", g("Add", mixed, g("Mul", found, self.weights[f"{name}.found"])))

    def convolve(self, x: str, name: str, width: int, axis: int) -> str:
        shifted = (self.graph("Slice", x, [step], [step + 1 - width or 2**31], [axis]) for step in range(width))
        return self.linear(self.graph("Concat", *shifted, axis=-1), name)

    def linear(self, x: str, name: str, exact: bool = True) -> str:
        return self.graph.linear(x, self.weights[f"{name}.weight"], self.weights[f"{name}.bias"], exact=exact)

    def flat(self, x: str) -> str:
        return self.graph("Flatten", x, axis=2)


def build(checkpoint: Checkpoint, graph: Graph) -> bytes:
    return _Emba(checkpoint, graph).build()
