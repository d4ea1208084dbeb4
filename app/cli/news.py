"""Commands that read and remove news."""
