"""`ntm-viz publish`: the page as a static site. Everything here is internal."""
