// Package plane runs two-state cellular automata on the endless plane.
//
// A [Pattern] is a quadtree whose leaves are squares of 32x32 cells and whose
// root is centred on the origin. The trees of one [Store] are hash-consed: equal
// squares are the same node. So a clone is a copy of one number, equality is a
// comparison of two, and whatever is worked out for a node (its future, its
// population, its mirror image) is worked out once however often it recurs.
//
// Two engines advance a pattern: HashLife (hashlife.go), which remembers the
// future of each node, and a tile engine, which remembers nothing but steps
// chaos much faster. [Pattern.Step] races them (race.go). Both are exact, so the
// choice shows in nothing but the time taken.
//
// A store and its patterns belong to one goroutine at a time. To work in
// parallel, give each goroutine a store and use [Pattern.CopyTo]. All stores
// share one memory budget ([SetBudget]). Nothing is freed by hand: a store
// reclaims the nodes of patterns that the program has dropped.
package plane
