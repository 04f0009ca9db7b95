"""All that asks the operating system: limits, processes, signals, pipes, locks and whole files."""
