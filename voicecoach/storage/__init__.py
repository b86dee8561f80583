"""What is kept between runs. Knows nothing of devices."""
