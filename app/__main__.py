"""`python -m eventkb.app` is the `eventkb` command."""

from eventkb.app.cli.main import main

if __name__ == "__main__":
    main()
