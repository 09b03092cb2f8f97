"""Cards as they are written: notes, and the YAML files that hold them."""
