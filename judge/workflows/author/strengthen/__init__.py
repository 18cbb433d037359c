"""`judge strengthen`: adds tests that kill wrong solutions and mutants."""
