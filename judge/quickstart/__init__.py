"""Runs a program many times in one process, with an adapter for each kind of runtime."""
