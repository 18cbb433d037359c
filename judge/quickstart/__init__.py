"""Running a program many times in one process, and auditing that, for `engine/runner.py`."""
