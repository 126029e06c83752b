"""What a person sees: the command line, the Textual app, line mode and the doors."""
