"""The local page, and the server that answers its questions through the public functions."""
