"""Builds the site into a folder of static files: `python -m website.build`, or `make site`."""
