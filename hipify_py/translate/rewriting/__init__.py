"""Edits, and what rules share to make them."""
