"""What a piece of text says and gives away, judged by its words alone."""
