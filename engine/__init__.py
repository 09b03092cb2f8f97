"""The mathematics of decision trees, in numpy alone.

Start with impurity.py and splits.py for the formulas, and textbook/learn.py for the recursion.

The learners named here are for large tables, gaps and pruning. They run the same algorithm a whole
level at a time, in fast/. See id3.py, c45.py and cart.py for what each one adds.
"""

from engine.c45 import C45
from engine.cart import CART
from engine.ensembles import Bagging, RandomForest
from engine.id3 import ID3

__all__ = ["C45", "CART", "ID3", "Bagging", "RandomForest"]
