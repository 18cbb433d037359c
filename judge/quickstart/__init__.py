"""Running a program many times in one process, and auditing that. Only the runner uses it."""
