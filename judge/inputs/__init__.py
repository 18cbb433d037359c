"""Random inputs as recorded choices: drawing, editing and shrinking them. It starts no process."""
