// Package asmgen holds the programs that write the engines' assembly. It is a
// module of its own so that building gridsh does not download avo.
//
// Each folder but logic is a main package for one family of kernels, with a
// generate directive that names its output. To bring every .s file up to date, run
//
//	go generate ./...
//
// in this folder.
package asmgen
