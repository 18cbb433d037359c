"""problems.yaml and settings.yaml."""
