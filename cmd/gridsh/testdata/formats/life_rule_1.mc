[M2] (gridsh)
#R Fade
#N Sample
#@ @RULE Fade
#@
#@ @TREE
#@ num_states=3
#@ num_neighbors=4
#@ num_nodes=5
#@ 1 0 2 0
#@ 2 0 0 0
#@ 3 1 1 1
#@ 4 2 2 2
#@ 5 3 3 3
#@
#@ @COLORS
#@ 0 0 0 0
#@ 1 255 0 0
#@ 2 0 0 255
1 0 0 1 0
1 0 0 2 0
2 0 0 1 2
3 0 0 3 0
4 0 0 4 0
5 0 5 0 0
