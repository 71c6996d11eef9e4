"""The hypothesis spaces of the course."""
