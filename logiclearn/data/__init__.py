"""Examples, reading them from files, and splitting them."""
