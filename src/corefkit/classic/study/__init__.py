"""The papers' experiments, run again on open data."""
