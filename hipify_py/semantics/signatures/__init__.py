"""Functions' signatures, and how they differ."""
