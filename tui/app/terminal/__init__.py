"""What the terminal sends, turned into keys that the app can trust."""
