//go:build !linux

package machine

func observe() outlook { return outlook{available: plenty, unmapped: plenty} }
