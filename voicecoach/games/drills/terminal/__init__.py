"""`voicecoach drill`: train one coach."""
