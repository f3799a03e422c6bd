package job

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
)

// Shards is the logs of all the shards of one job.
type Shards struct {
	Header // of the whole job
	logs   []*Log
}

// Gather checks that the logs are each of a job's shards, once, in any order.
func Gather(logs []*Log) (*Shards, error) {
	if len(logs) == 0 {
		return nil, errors.New("there are no logs to merge")
	}
	first := logs[0]
	shards := &Shards{first.Header, make([]*Log, first.Shard.stride())}
	shards.Shard = Shard{}
	for _, log := range logs {
		if d := log.Difference(first.Header); d != "" {
			return nil, fmt.Errorf("%s is from another job than %s: it has %s", log.name, first.name, d)
		}
		if log.Shard.stride() != first.Shard.stride() {
			return nil, fmt.Errorf("%s is shard %v, from another split than %s, which is %v", log.name, log.Shard, first.name, first.Shard)
		}
		if twin := shards.logs[log.Shard.first()]; twin != nil {
			return nil, fmt.Errorf("shard %v is repeated, in %s and %s", log.Shard, twin.name, log.name)
		}
		shards.logs[log.Shard.first()] = log
	}
	var missing []string
	for i, log := range shards.logs {
		if log == nil {
			missing = append(missing, Shard{i + 1, len(shards.logs)}.String())
		}
	}
	const mostNamed = 20
	switch n := len(missing); {
	case n == 1:
		return nil, fmt.Errorf("shard %s is missing", missing[0])
	case n > mostNamed:
		return nil, fmt.Errorf("shards %s and %d more are missing", strings.Join(missing[:mostNamed], ", "), n-mostNamed)
	case n > 1:
		return nil, fmt.Errorf("shards %s are missing", strings.Join(missing, ", "))
	}
	return shards, nil
}

// Merge folds the shards' results as one unsharded run would have.
func Merge[R any](ctx context.Context, shards *Shards, fold Fold[R]) error {
	sorters := make([]sorter[R], len(shards.logs))
	for i, log := range shards.logs {
		sorters[i] = sorter[R]{log, map[int64]R{}}
	}
	for unit := range shards.Units {
		s := &sorters[unit%int64(len(sorters))]
		result, err := s.find(ctx, unit)
		if errors.Is(err, io.EOF) {
			return fmt.Errorf("%s: shard %v is unfinished, with %d of its %d results; run it again with the same log to finish it",
				s.log.name, s.log.Shard, s.log.Shard.Size(unit)+int64(len(s.ahead)), s.log.Shard.Size(shards.Units))
		}
		if err != nil {
			return err
		}
		if stop, err := fold(unit, result); stop || err != nil {
			return err
		}
	}
	return nil
}
