"""Reads any YAML file strictly, with errors that name the line."""
