"""Browsing, editing and importing cards."""
