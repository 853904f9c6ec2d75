"""One question over many levels: finding them, reading them, and spreading the work."""
