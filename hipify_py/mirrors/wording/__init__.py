"""Telling when two statements say the same, though one has repairs that the other lacks."""
