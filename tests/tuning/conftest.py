import sys
from pathlib import Path

# The scripts are no part of the installed package.
sys.path.insert(0, str(Path(__file__).parents[2]))
