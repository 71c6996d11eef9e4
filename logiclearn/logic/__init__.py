"""Instance spaces, formulas, and what they mean."""
