"""Running Python: what a snippet would touch, and a child process with caps. It is no sandbox."""
