"""Umpire against a bare Textual app, Harlequin and icepool: `python -m tests.benchmarks.speed`."""
