"""Which threads of a block come to each wait, write and barrier, and which of those need lanes to
advance on their own.

`suspects` is a cheap look at the text. Only if that finds something does `hazards` load the rest,
and follow each kernel through its macros and calls with a value for every thread.
"""
