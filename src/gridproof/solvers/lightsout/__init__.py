"""Engines for Lights Out."""
