"""Drawing cell by cell, for the boards and the screens alike."""
