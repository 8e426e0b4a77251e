from recite.clients.cli.main import main

main()
