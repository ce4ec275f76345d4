"""What runs on a student's own machine: `check`, `pack`, plain pytest and the notebook's calls."""
