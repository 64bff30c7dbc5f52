import sys

from training.genres import main

main(sys.argv[1:])
