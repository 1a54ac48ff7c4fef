"""Rules that keep warps 32 lanes wide."""
