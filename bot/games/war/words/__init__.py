"""Section 6: from sentences to orders."""
