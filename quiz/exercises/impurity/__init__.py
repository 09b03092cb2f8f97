"""Problems on how mixed a set of rows is."""
