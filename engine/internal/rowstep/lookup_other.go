//go:build !amd64

package rowstep

func lookUpAVX512([]uint64, *[4][64]uint8) { panic("rowstep: AVX-512 needs amd64") }
