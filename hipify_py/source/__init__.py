"""Reading C++ text: encodings, the scan, directives, brackets and tree-sitter."""
