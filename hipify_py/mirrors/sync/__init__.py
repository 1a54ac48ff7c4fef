"""Bringing the changes of a source into its mirror."""
