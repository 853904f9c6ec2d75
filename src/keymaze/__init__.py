"""An exact solver and softlock checker for lock-and-key levels."""
