"""The signed chain of steps and the encrypted dealer. No I/O and no clock."""
