"""Thin commands. Each imports its library call when it runs, so `--help` stays instant."""
