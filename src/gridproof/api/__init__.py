"""The public functions. Each turns its arguments into those of a command, and its outcomes into a value.

They import their commands when they are called, which keeps `import gridproof` quick.
"""
