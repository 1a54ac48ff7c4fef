"""Tools for developing and testing hipify-py. They are not shipped in the wheel."""
