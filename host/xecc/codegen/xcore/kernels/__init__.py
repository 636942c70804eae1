"""XS1 assembly for field arithmetic: described as data flow, then allocated and laid out."""
