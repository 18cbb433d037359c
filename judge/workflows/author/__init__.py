"""Commands for whoever sets a problem: new, gen, check, verify, import and export."""
