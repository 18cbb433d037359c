"""A problem's own programs: its generator, validators, filter, reference and checker."""
