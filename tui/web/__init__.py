"""The front end for a browser: its page, the screens that feed it, and a game saved as one file."""
