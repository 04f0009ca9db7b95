"""Getting bytes out safely: files that appear whole, and pipes whose reader may leave."""
