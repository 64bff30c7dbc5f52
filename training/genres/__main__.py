from training.genres import main

main()
