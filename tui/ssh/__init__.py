"""The SSH door: friends who have only `ssh` play in processes on the host's machine."""
