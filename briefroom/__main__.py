from briefroom.cli import main

main()
