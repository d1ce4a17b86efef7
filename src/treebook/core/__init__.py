"""The algorithms that the book teaches and prints, on NumPy alone."""

from treebook.core.tree import DecisionTree, RegressionTree

__all__ = ["DecisionTree", "RegressionTree"]
