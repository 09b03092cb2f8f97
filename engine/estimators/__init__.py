"""scikit-learn's habits: fit, predict, and tables as people pass them."""
