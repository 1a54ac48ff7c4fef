"""Finding and calling hipcc."""
