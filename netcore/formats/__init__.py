"""What is stored, as values: bytes go in and values come out, with no I/O."""
