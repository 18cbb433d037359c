"""The programs that make a problem's tests: its generator, validators, filter and reference."""
