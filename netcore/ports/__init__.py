"""The four ports: all that a client asks of the machine that it runs on.

`netcore.platform` implements them on a real machine, and the tests implement them in memory.
"""
