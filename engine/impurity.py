"""How mixed a set of rows is, from its class counts.

Counts lie along the last axis, so one call scores one node or a million candidate branches.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from engine.arrays import Array

Impurity = Callable[[ArrayLike], Array]

TINY = 1e-300  # added under a division or a logarithm, so that 0 log 0 = 0


def shares(counts: ArrayLike) -> Array:
    """pᵢ: each class's share of the rows."""
    counts = np.asarray(counts)
    p: Array = counts / (counts.sum(axis=-1, keepdims=True) + TINY)
    return p


def information(p: ArrayLike) -> Array:
    """I = −log₂ p: the bits carried by an event of probability p."""
    return 0.0 - np.log2(np.add(p, TINY))


def entropy(counts: ArrayLike) -> Array:
    """H = −Σ pᵢ log₂ pᵢ: the mean information of a row's class."""
    p = shares(counts)
    bits: Array = (p * information(p)).sum(axis=-1)
    return bits


def gini(counts: ArrayLike) -> Array:
    """G = 1 − Σ pᵢ²: the share of all pairs of rows that differ in class."""
    counts = np.asarray(counts, dtype=float)
    pairs = counts.sum(axis=-1) ** 2
    alike = np.einsum("...i,...i", counts, counts)  # Σ countᵢ²
    chance: Array = (pairs - alike) / (pairs + TINY)
    return chance


def error_rate(counts: ArrayLike) -> Array:
    """The share of rows outside the majority class."""
    p = shares(counts)
    rate: Array = p.sum(axis=-1) - p.max(axis=-1)
    return rate


def variance(values: ArrayLike) -> float:
    """A regression tree's impurity: the mean squared distance from the mean."""
    return float(np.var(np.asarray(values, dtype=float)))
