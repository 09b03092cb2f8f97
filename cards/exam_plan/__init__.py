"""Scheduling towards an exam's date."""
