"""HysteriCoach at the table."""
