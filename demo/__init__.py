"""A sample term, for `make demo`, the site's tests and its benchmark. Every name and answer in it is made up."""
