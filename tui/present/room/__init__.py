"""The room between games. `presenter` puts together what the other modules say and offer."""
