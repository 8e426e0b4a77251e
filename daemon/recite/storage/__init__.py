"""What Recite remembers, and the only place with SQL."""
