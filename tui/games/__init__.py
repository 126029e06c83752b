"""How each game is shown: its board, its prompts for line mode, and its lesson."""
