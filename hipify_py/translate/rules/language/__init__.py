"""Rules for C++ and the preprocessor: includes, launches and conditions."""
