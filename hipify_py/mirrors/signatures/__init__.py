"""Whether source, mirror and header agree on signatures, and how those changed."""
