"""A whole HysteriCoach match. docs/match.md has the rules as they are played here."""
