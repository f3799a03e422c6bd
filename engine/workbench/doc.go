// Package workbench has the tools for building and searching with Life patterns: geometry, finding and
// replacing one pattern in another, trials of a catalyst, and the search for a parent.
package workbench
