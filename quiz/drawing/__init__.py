"""Turns prompts, cards and working into styled lines, for the TUI and the command line alike."""
