"""Certificates: evidence for a claim that can be checked without trusting any search."""
