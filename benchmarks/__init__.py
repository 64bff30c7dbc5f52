"""Times each command and the Python API on a folder of pages: `python -m benchmarks FOLDER`."""
