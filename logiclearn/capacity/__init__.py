"""Hypothesis spaces, shattering, growth, VC dimension and bounds."""
