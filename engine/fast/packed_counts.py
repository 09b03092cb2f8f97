"""Several small counts side by side in one machine word, so that one addition adds them all."""

import numpy as np

from engine.arrays import PackedSums, Sums


class Packing:
    """`words` has a row for each case. Sums and differences of rows unpack exactly.

    A running sum may overflow and carry from one count into the next. Subtracting another undoes
    that, provided that the statistics' own type can hold the sum over any one node.
    """

    def __init__(self, statistics: Sums) -> None:
        self.count, cases = statistics.shape
        self.unit = 1.0
        if statistics.dtype.kind == "f":  # C4.5's fractions of rows, in fixed point
            self.unit = 2.0 ** (int(statistics.sum()).bit_length() - 62)
            statistics = np.rint(statistics / self.unit).astype(np.int64)
        self.dtype, size = statistics.dtype, self.count * statistics.itemsize
        # numpy copies rows of 2, 4, 8, 16 or 32 bytes fastest.
        size = 1 << (size - 1).bit_length() if size <= 32 else size + -size % 8
        lanes = np.zeros((cases, size // statistics.itemsize), self.dtype)
        lanes.T[: self.count] = statistics
        self.words = lanes.view(f"u{min(size, 8)}")

    def unpack(self, words: PackedSums) -> Sums:
        """Floats, with the statistics along the first axis again."""
        sums: Sums = words.view(self.dtype).T[: self.count].astype(float, order="C")
        if self.unit != 1:
            sums *= self.unit
        return sums
