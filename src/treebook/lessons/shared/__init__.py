"""Helpers for the hidden cells of several lessons."""
