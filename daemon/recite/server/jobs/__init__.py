"""What the daemon does in the background, and when."""
