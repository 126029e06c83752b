"""One screen of the app per module."""
