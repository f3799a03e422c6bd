package job

import (
	"context"
	"errors"
	"io"
	"maps"
	"slices"
)

// sorter reads a log's results in the order of their units.
type sorter[R any] struct {
	log   *Log
	ahead map[int64]R
}

// find reads on to a unit, and returns io.EOF if the log lacks it. Units are
// asked for in rising order.
func (s *sorter[R]) find(ctx context.Context, wanted int64) (R, error) {
	if result, ok := s.ahead[wanted]; ok {
		delete(s.ahead, wanted)
		return result, nil
	}
	for {
		unit, result, err := readResult[R](ctx, s.log)
		if err != nil || unit == wanted {
			return result, err
		}
		if unit > wanted {
			s.ahead[unit] = result
		}
	}
}

// Replay folds whatever results one log holds, in order. Its job may be
// unfinished, or a shard.
func Replay[R any](ctx context.Context, log *Log, fold Fold[R]) error {
	s := sorter[R]{log, map[int64]R{}}
	for unit := log.Shard.first(); ; unit += log.Shard.stride() {
		result, err := s.find(ctx, unit)
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return err
		}
		if stop, err := fold(unit, result); stop || err != nil {
			return err
		}
	}
	for _, unit := range slices.Sorted(maps.Keys(s.ahead)) { // those past a gap
		if stop, err := fold(unit, s.ahead[unit]); stop || err != nil {
			return err
		}
	}
	return nil
}
