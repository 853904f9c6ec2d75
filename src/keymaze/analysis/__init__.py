"""The three questions: choose a method, then explain the answer."""
