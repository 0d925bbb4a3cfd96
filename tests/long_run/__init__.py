"""Trials that the tests run a few times each, and `python -m tests.long_run` thousands of times."""
