"""For puzzle authors: explaining, repairing and generating."""
