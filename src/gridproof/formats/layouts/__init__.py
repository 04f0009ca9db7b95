"""Files in no named format, which are read by their shape: lists of clues, tables, pictures and data."""
