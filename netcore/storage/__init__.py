"""What is kept on disk: logs, the private journal, identity and settings."""
