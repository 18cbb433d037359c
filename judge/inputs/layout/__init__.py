"""What always holds of a generator's own inputs, for when nothing can validate an edited one."""
