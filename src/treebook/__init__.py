"""A textbook on decision trees, random forests and boosting, computed from code."""
