"""The local page. Its server calls only the public API."""
