"""Each command, written once. The Python API, the command line and the page all call these.

A command takes `Inputs` and typed settings, and gives typed outcomes. It prints nothing.
"""
