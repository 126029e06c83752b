"""What a player can do on the site, on the web front end. None of it knows JavaScript."""
