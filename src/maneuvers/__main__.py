from maneuvers.cli import main

main()
