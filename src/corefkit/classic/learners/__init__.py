"""Learners make a scorer from choices, and know nothing of search."""
