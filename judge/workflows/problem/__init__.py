"""From a command's words and options to a problem with its programs built."""
