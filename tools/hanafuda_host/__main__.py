import sys

from hanafuda_host.cli import main

if __name__ == "__main__":
    sys.exit(main())
