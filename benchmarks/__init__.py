"""Seeded benchmarks of keymaze. Run them with `python -m benchmarks`."""
