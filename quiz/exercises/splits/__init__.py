"""Problems on scoring and choosing splits."""
