from recite.cli.main import main

main()
