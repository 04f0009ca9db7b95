"""What people and their tools are shown: text for a terminal, prints (SVG, PNG and PDF), and reports.

A *print* is a drawing of a puzzle for paper. A kind's view describes it as a `Figure`, which is a list of
shapes, and svg.py, png.py and pdf.py each write a figure in their format.
"""
