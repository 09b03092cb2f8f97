"""Sitting a mock exam, and its report."""
