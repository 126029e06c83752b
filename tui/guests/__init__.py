"""What the SSH door and the web door share: guests who play in processes on this machine."""
