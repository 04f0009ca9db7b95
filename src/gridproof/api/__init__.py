"""The public functions. Each turns its arguments into those of a command, and its outcomes into a value.

They import their commands when they are called, which keeps `import gridproof` quick.

Wherever they occur, `time_limit` is in seconds, `memory_limit` is in MB, `jobs` is the number of cores to
use, and `on_warning` is called with the text of each warning. The manual's page is docs/python.md.
"""
