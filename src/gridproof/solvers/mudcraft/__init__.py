"""Engines for Mudcraft."""
