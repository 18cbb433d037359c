"""Wrong programs that are made from a right one, by one small change each."""
