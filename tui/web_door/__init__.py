"""The web door: friends who have only a browser play in processes on the host's machine."""
