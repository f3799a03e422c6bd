[M2] (gridsh)
#R B36/S23:P7,8
#G 4
#C gridsh 1 border=mirror
$$$$$.*$..*$***$
4 0 0 1 0
5 0 0 2 0
6 0 3 0 0
