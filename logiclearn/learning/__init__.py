"""Find-S, version spaces, error and the choice of a hypothesis."""
