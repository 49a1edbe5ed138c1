"""The feature-based models. They share markables, features, choices, scorers and decoders."""
