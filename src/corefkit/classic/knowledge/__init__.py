"""What the models know about words, from the lexicons that come with the package."""
