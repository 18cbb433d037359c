"""Windows: job objects, overlapped pipes, exception codes, short paths and the console."""
