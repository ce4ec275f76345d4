"""One module for each family of pages. A page reads the gradebook or calls an action, and works out no grade."""
