"""What a question must be, whoever wrote it. `checker` lists the checks in their order."""
