//go:build !linux

package memory

func observe() outlook { return outlook{available: plenty, unmapped: plenty} }
