"""What every kind of problem stands on."""
