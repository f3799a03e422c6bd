// Package workbenchlib adds to Life's patterns the tools for building and searching with them.
package workbenchlib

import "github.com/gridsh/gridsh/interp/api"

// Declare adds to the module and the types that lifelib has declared.
func Declare(r *api.Registry) {
	declareGeometry(r)
	declareGridAlgebra(r)
	declareFind(r)
	declareRun(r)
	declarePredecessor(r)
	declareHeatmap(r)
}
