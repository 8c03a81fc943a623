"""Writes an ONNX graph node by node, with its weights streamed to a file beside it."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
import onnx
from numpy.typing import ArrayLike, DTypeLike
from onnx import TensorProto, helper, numpy_helper

from veridic.runtime.arrays import Floats
from veridic.runtime.quantise import quantise_rows

_CONTRIB = "com.microsoft"
_CONTRIB_OPERATORS = {"FusedMatMul", "MatMulIntegerToFloat"}
_PAGE = 4096


class Graph:
    """Values are the names of tensors. Anything else given as an operand becomes a constant."""

    def __init__(self, weights: BinaryIO, quantised: bool) -> None:
        self._weights, self._quantised = weights, quantised
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[TensorProto] = []
        self._inputs: list[onnx.ValueInfoProto] = []

    def input(self, name: str, kind: DTypeLike = np.int64, shape: Sequence[str | int] = ("batch", "tokens")) -> str:
        self._inputs.append(helper.make_tensor_value_info(name, helper.np_dtype_to_tensor_dtype(np.dtype(kind)), shape))
        return name

    def __call__(self, operator: str, *operands: str | ArrayLike, **attributes: Any) -> str:
        name = f"{operator}{len(self._nodes)}"
        inputs = [operand if isinstance(operand, str) else self._constant(operand) for operand in operands]
        domain = _CONTRIB if operator in _CONTRIB_OPERATORS else None
        self._nodes.append(helper.make_node(operator, inputs, [name + "_out"], name, domain=domain, **attributes))
        return name + "_out"

    def _constant(self, value: ArrayLike) -> str:
        array, name = np.asarray(value, order="C"), f"constant{len(self._constants)}"
        if array.nbytes <= _PAGE:
            self._constants.append(numpy_helper.from_array(array, name))
            return name
        offset = self._weights.seek(-self._weights.tell() % _PAGE, 1)  # aligned, so that the engine can map it
        self._weights.write(array.data)
        tensor = TensorProto(name=name, dims=array.shape, data_type=helper.np_dtype_to_tensor_dtype(array.dtype))
        tensor.data_location = TensorProto.EXTERNAL
        for key, entry in (("location", Path(self._weights.name).name), ("offset", offset), ("length", array.nbytes)):
            tensor.external_data.add(key=key, value=str(entry))
        self._constants.append(tensor)
        return name

    def lookup(self, blocks: Iterable[Floats], ids: str) -> str:
        """Rows of a table that is given in blocks."""
        if not self._quantised:
            return self("Gather", np.concatenate(list(blocks)), ids)
        table, scales = map(np.concatenate, zip(*map(quantise_rows, blocks), strict=True))
        rows = self.cast(self("Gather", table, ids), np.float32)
        return self("Mul", rows, self("Gather", scales[:, None], ids))

    def linear(self, x: str, weight: Floats, bias: Floats, *, exact: bool = False, after_gelu: bool = False) -> str:
        if exact or not self._quantised:
            return self("Add", self("MatMul", x, weight.T), bias)
        # One scale a token: no outlier token, and no other member of the batch, coarsens the rest.
        if after_gelu:  # never below -0.17, so nearly all the levels can go to positive values
            zero, reach = 32, self("Max", self("ReduceMax", x, [-1]), np.float32(0.17 * 223 / 32))
        else:
            zero, reach = 128, self("Max", self("ReduceMax", self("Abs", x), [-1]), np.float32(1e-6))
        step = self("Mul", reach, np.float32(1 / (255 - zero)))
        zeros = self("Expand", np.uint8(zero), self("Shape", step))
        levels = self("QuantizeLinear", x, step, zeros, axis=-1, block_size=weight.shape[1])
        integers, scales = quantise_rows(weight)
        product = self("MatMulIntegerToFloat", levels, integers.T, np.float32(1), scales, np.uint8(zero))
        return self("Add", self("Mul", product, step), bias)

    def cast(self, x: str, kind: DTypeLike) -> str:
        return self("Cast", x, to=helper.np_dtype_to_tensor_dtype(np.dtype(kind)))

    def serialise(self, **outputs: str) -> bytes:
        """The outputs are floats, of any shape."""
        self._nodes += [helper.make_node("Identity", [value], [name]) for name, value in outputs.items()]
        results = [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in outputs]
        graph = helper.make_graph(self._nodes, "encoder", self._inputs, results, self._constants)
        opsets = [helper.make_opsetid("", 21), helper.make_opsetid(_CONTRIB, 1)]
        return bytes(helper.make_model(graph, opset_imports=opsets, ir_version=10).SerializeToString())
