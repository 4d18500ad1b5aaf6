import sys

from cabinet.cli.main import main

sys.exit(main())
