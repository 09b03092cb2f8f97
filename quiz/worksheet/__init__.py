"""Problems to work on paper, with their key, as Markdown or as one HTML page."""
