"""The real compilers that the tests use: found on the machine, or else fetched once."""
