package random

import (
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
)

// MarshalText writes where the stream has got to, as 64 hexadecimal digits.
func (s *Source) MarshalText() ([]byte, error) {
	return fmt.Appendf(nil, "%016x%016x%016x%016x", s.a, s.b, s.c, s.d), nil
}

// UnmarshalText goes on from where MarshalText was called.
func (s *Source) UnmarshalText(text []byte) error {
	state, err := hex.AppendDecode(nil, text)
	if err != nil || len(state) != 32 {
		return errors.New("a generator's state is 64 hexadecimal digits")
	}
	word := binary.BigEndian.Uint64
	restored := Source{word(state), word(state[8:]), word(state[16:]), word(state[24:])}
	if restored == (Source{}) { // it would give zeros for ever
		return errors.New("a generator's state cannot be all zeros")
	}
	*s = restored
	return nil
}
