"""The mathematics of decision trees, in numpy alone."""
