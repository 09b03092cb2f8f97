"""Each worked sum, written once for problems, `solve`, `score` and the calculator."""
