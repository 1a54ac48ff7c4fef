"""Inline PTX: reading asm statements, parsing their text, and lowering it to C++."""
