"""Turning files into lines, values, images and sheets, within limits."""
