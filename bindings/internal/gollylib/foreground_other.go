//go:build !unix

package gollylib

func inForeground() bool { return true }
