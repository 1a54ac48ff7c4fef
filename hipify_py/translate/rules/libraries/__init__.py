"""Rules for what the tables cannot say about CUDA's libraries."""
