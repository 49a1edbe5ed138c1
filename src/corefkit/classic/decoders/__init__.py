"""Decoders turn scores into a partition of the markables, and know nothing of learning."""
