"""Standing in for hipify-perl: its flags, its defaults and its statistics."""
