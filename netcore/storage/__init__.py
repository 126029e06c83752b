"""What a player keeps, read and written through the `Store` port."""
