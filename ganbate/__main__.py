from ganbate.cli import main

main()
