"""Site profiles: what a user, or this project, knows about a site that the generic reading does not."""
