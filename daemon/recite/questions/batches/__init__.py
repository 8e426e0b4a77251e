"""Writing many questions: which facts come next, and which are done."""
