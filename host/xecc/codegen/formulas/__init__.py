"""Point formulas, their placement on cores, and the proof that a placement is safe."""
