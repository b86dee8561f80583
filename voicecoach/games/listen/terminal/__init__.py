"""`voicecoach listen`: referee one coach."""
