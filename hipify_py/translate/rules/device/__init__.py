"""Rules for the types, intrinsics and limits of device code."""
