"""Named functions of pairs of markables, computed on arrays. `catalogue` lists them all."""
