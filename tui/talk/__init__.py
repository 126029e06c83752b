"""What faces show and what is said at a table. Nothing here is ever handed a hidden card."""
