"""The languages' catalogs: `make catalogs` brings them up to date, and `make lint` checks them."""
