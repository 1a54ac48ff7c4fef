# Save as .github/workflows/hip-mirrors.yml, with hipify-py as a submodule at tools/hipify-py.
# To use a fork on GitHub instead, write `uses: OWNER/hipify-py@REVISION`.
name: HIP mirrors
on: [pull_request]
permissions:
  contents: read

jobs:
  drift:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          submodules: true
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - uses: ./tools/hipify-py
        with:
          path: .
