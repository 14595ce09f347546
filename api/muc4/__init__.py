"""MUC-4's 25-slot template files: reading them, and scoring a response against a key."""
