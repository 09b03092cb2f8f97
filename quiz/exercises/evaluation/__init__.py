"""Problems on judging a classifier."""
