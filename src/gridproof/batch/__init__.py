"""Applying a function to many items, in this process, on worker processes or on a cluster.

A command describes its function as a `Task` (tasks.py), and gives it to a `Runner` (runner.py). Nothing here
knows what a puzzle is.
"""
