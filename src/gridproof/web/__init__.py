"""The local page. Its server asks its questions through the public API."""
