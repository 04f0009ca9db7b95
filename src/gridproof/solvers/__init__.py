"""The engines, and the one procedure that turns their searches into verdicts."""
