"""One source in, its HIP text and findings out."""
