"""What a group keeps from one game to the next. No I/O and no clock."""
