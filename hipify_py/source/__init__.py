"""Reading C++ text: encodings, the scan, directives, structure and meaning."""
