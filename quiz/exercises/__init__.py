"""Endless problems. `catalogue` lists the kinds; each is a function from a Draw to a Problem."""
