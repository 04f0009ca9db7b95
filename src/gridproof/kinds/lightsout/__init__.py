"""Lights Out: a click moves some cells one state on, so the order of the clicks does not matter.

The puzzle is the linear system `A x = target - start` modulo the number of states. A *button* is what can be
clicked, and is usually a cell. `x` says how often each button is clicked, and a button's column of `A` is its
*effect*. These terms are used throughout the folder:

- A *null vector* is a choice of clicks that changes nothing. The *nullity* is the dimension of their space.
- The solutions form a *coset*: one solution, the *offset*, plus any null vector.
- A vector's *weight* is its number of clicks, so the shortest solutions are the *lightest* of the coset.
- A *witness* is a list of cells whose states have a sum that no click changes, and that differs between the
  start and the target. It shows that there is no solution.
- The *cap* is a puzzle's `max_clicks_per_cell`: how often one button may be clicked.

Two states have their own methods, in `elimination`, `lightest`, `by_parts` and `regions`. The modules
`modular_...` take any number of states. `inner_loops` gives them the kernel's loops, or else those of
`plain_loops`.
"""
