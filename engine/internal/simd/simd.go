// Package simd chooses, once, which vector instructions the engines use.
package simd

import (
	"fmt"
	"os"
	"runtime"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/sys/cpu"
)

// A Level is a set of instructions that kernels are written for. A machine that
// runs one level runs all those below it.
type Level uint8

// The levels, narrowest first.
const (
	// Portable is plain Go on 64-bit words.
	Portable Level = iota
	// AVX2 also promises BMI1, BMI2 and POPCNT.
	AVX2
	// AVX512 promises F, VL, BW, DQ, VBMI, VBMI2, VPOPCNTDQ, BITALG and GFNI:
	// Ice Lake, Zen 4 and later.
	AVX512
)

// variable names the environment variable that forces a level.
const variable = "GRIDSH_KERNEL"

// String returns the level's name as GRIDSH_KERNEL spells it.
func (l Level) String() string {
	return [...]string{Portable: "portable", AVX2: "avx2", AVX512: "avx512"}[l]
}

// Supported returns the levels that this machine can run, narrowest first.
// Tests range over it.
func Supported() []Level {
	x := &cpu.X86
	switch {
	case runtime.GOARCH != "amd64" || !x.HasAVX2 || !x.HasBMI1 || !x.HasBMI2 || !x.HasPOPCNT:
		return []Level{Portable}
	case x.HasAVX512F && x.HasAVX512VL && x.HasAVX512BW && x.HasAVX512DQ && x.HasAVX512VBMI &&
		x.HasAVX512VBMI2 && x.HasAVX512VPOPCNTDQ && x.HasAVX512BITALG && x.HasAVX512GFNI:
		return []Level{Portable, AVX2, AVX512}
	}
	return []Level{Portable, AVX2}
}

// Chosen returns the level to use: the one that GRIDSH_KERNEL names, or else the
// widest supported. It is always safe to run, even when Check fails.
func Chosen() Level {
	level, _ := choice()
	return level
}

// Check reports a GRIDSH_KERNEL that is misspelt or that this machine cannot run.
func Check() error {
	_, err := choice()
	return err
}

var choice = sync.OnceValues(func() (Level, error) { return choose(os.Getenv(variable), Supported()) })

func choose(name string, supported []Level) (Level, error) {
	widest := supported[len(supported)-1]
	if name == "" {
		return widest, nil
	}
	for level := Portable; level <= AVX512; level++ {
		if !strings.EqualFold(name, level.String()) {
			continue
		}
		if level > widest {
			return widest, fmt.Errorf("%s is %s, but this processor runs nothing wider than %s", variable, level, widest)
		}
		return level, nil
	}
	escaped := strconv.Quote(name)
	return widest, fmt.Errorf("%s is '%s'; want portable, avx2 or avx512", variable, escaped[1:len(escaped)-1])
}
