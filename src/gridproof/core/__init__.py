"""What every kind of puzzle shares: questions, limits, searches, and the procedure that gives verdicts."""
