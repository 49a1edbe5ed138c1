"""Ways to run a resolver inside other systems."""
