"""Problems on validation and pruning."""
