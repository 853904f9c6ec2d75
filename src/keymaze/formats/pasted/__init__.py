"""Text as people save and paste it, read as the clean file would be.

Only input that the plain paths turn down comes here. Whatever is skipped or guessed gets a remark.
"""
