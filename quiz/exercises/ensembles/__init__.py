"""Problems on bagging and random forests."""
