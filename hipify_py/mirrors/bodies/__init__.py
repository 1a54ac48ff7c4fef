"""Drift in what functions do, and in all that stands between them."""
