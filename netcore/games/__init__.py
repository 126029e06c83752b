"""Rules only: no cryptography and no I/O."""
