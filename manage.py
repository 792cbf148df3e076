#!/usr/bin/env python3
from questionnaire.cli import main

if __name__ == "__main__":
    main()
