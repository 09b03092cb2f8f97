"""Problems on reading and growing whole trees."""
