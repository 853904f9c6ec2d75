"""What a level is and how it is played. Imports nothing else of keymaze."""
