"""How Monster Boo is presented and drawn."""
