from dufresne_cluster.command import main

main()
