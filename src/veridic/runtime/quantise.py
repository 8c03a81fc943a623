"""Weights as 8-bit integers, with one scale a row."""

import numpy as np
from numpy.typing import NDArray

from veridic.runtime.arrays import Floats


def quantise_rows(matrix: Floats) -> tuple[NDArray[np.int8], Floats]:
    """AVX2 adds neighbouring byte products in 16 bits, and saturates silently.

    Keeping each pair of neighbours within ±128 rules that out (255 * 128 < 2**15), so every processor gets the same
    integers. It costs half a bit, where the usual 7-bit weights cost a whole one.
    """
    paired = matrix[:, : matrix.shape[1] // 2 * 2]
    reach = np.maximum(np.abs(matrix).max(axis=1), np.abs(paired[:, ::2] + paired[:, 1::2]).max(axis=1, initial=0))
    scales = np.where(reach > 0, reach / 127, 1).astype(np.float32)
    return np.rint(matrix / scales[:, None]).astype(np.int8), scales
