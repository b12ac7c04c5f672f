from roundkeeper.cli.main import main

# Worker processes import this module again where they are spawned.
if __name__ == "__main__":
    main()
