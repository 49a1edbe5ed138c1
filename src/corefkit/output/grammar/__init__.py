"""The English grammar that naming and rewriting share."""
