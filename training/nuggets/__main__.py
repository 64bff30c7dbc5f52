from training.nuggets import main

main()
