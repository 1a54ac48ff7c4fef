"""Which files belong together, and which of them a run covers."""
