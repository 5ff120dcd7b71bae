#!/usr/bin/env python3
from ganbate.cli import main

if __name__ == "__main__":
    main()
