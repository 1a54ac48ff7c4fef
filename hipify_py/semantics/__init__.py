"""What code means: declarations, types, signatures and device code. Nothing here edits."""
