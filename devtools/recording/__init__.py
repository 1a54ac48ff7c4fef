"""Values that CUDA programs printed on a real NVIDIA GPU, for their translations to reproduce.

A program is `fixtures/recorded/AREA/NAME.cu`, and prints through `fixtures/recorded/recording.h`.
`python -m devtools.recording` stores what it prints in `NAME.txt`, and needs only nvcc and a GPU.
"""
