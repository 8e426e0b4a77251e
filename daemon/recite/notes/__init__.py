"""From a file to its sentences and passages, each with its exact place in that file."""
