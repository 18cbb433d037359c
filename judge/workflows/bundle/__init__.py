"""`judge bundle`: one file to submit."""
