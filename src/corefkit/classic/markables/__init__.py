"""Markables: the phrases that may corefer, and what is known about each."""
