"""`voicecoach benchmark`: its options, its runs and its report."""
