"""What people and their tools are shown: words, drawings for a terminal, prints, booklets and reports."""
