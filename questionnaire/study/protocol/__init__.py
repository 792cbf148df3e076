"""What a study asks and how it words it."""
