package job

import (
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/gridsh/gridsh/engine/textutil"
)

// Header says which job a log is of. It is the log's first line.
type Header struct {
	Kind  string `json:"kind"` // "tournament", "census", ...
	Seed  uint64 `json:"seed"`
	Units int64  `json:"units"` // in the whole job, numbered from 0
	Shard Shard  `json:"shard"`
	// Options is a JSON object of all else that the results depend on, and
	// that is needed to make the report.
	Options json.RawMessage `json:"options"`
}

const (
	formatName    = "gridsh-log"
	formatVersion = 1
)

type headerLine struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
	Header
}

// Write starts a log.
func (h Header) Write(w io.Writer) error {
	line, err := json.Marshal(headerLine{formatName, formatVersion, h})
	if err != nil {
		return err
	}
	if len(line) > longestHeader {
		return errTooLong("the description of the job", longestHeader)
	}
	_, err = w.Write(append(line, '\n'))
	return err
}

// Difference names the first thing, other than the shard, in which h is not
// the job that other is: "seed 1, not 2". It is empty if they are one job.
func (h Header) Difference(other Header) string {
	if h.Kind != other.Kind {
		return fmt.Sprintf("a %s, not a %s", h.Kind, other.Kind)
	}
	var mine, theirs map[string]any
	_, _ = json.Unmarshal(h.Options, &mine), json.Unmarshal(other.Options, &theirs) // what is no object has no options
	if d := difference("", mine, theirs); d != "" {
		return d
	}
	if h.Seed != other.Seed {
		return fmt.Sprintf("seed %d, not %d", h.Seed, other.Seed)
	}
	if h.Units != other.Units {
		return fmt.Sprintf("%d units of work, not %d", h.Units, other.Units)
	}
	return ""
}

// difference finds the first place where two JSON values differ.
func difference(path string, a, b any) string {
	if reflect.DeepEqual(a, b) {
		return ""
	}
	if a, ok := a.(map[string]any); ok {
		if b, ok := b.(map[string]any); ok {
			for _, key := range slices.Concat(slices.Sorted(maps.Keys(a)), slices.Sorted(maps.Keys(b))) {
				if d := difference(strings.TrimPrefix(path+"."+key, "."), a[key], b[key]); d != "" {
					return d
				}
			}
			return ""
		}
	}
	if a, ok := a.([]any); ok {
		if b, ok := b.([]any); ok && len(a) == len(b) {
			for i := range a {
				if d := difference(fmt.Sprintf("%s[%d]", path, i+1), a[i], b[i]); d != "" {
					return d
				}
			}
			return ""
		}
	}
	const longest = 40
	was, _ := json.Marshal(a)
	is, _ := json.Marshal(b)
	if len(was) > longest || len(is) > longest {
		return "different " + path
	}
	return fmt.Sprintf("%s %s, not %s", path, was, is)
}

// Shard is one of several equal parts of a job: every Count-th unit. The zero
// value is the whole job.
type Shard struct{ Index, Count int } // Index counts from 1

// ParseShard reads "2/3".
func ParseShard(text string) (Shard, error) {
	const most = 1 << 20
	before, after, _ := strings.Cut(text, "/")
	index, err := strconv.Atoi(strings.TrimSpace(before))
	count, err2 := strconv.Atoi(strings.TrimSpace(after))
	if err != nil || err2 != nil || index < 1 || index > count || count > most {
		return Shard{}, fmt.Errorf("a shard is I/N with I from 1 to N, such as 2/3, got %s", textutil.Quote(text))
	}
	if count == 1 {
		return Shard{}, nil
	}
	return Shard{index, count}, nil
}

// Whole reports whether the shard is all of the job.
func (s Shard) Whole() bool { return s.stride() == 1 }

func (s Shard) first() int64  { return int64(max(s.Index, 1) - 1) }
func (s Shard) stride() int64 { return int64(max(s.Count, 1)) }

// Size is the shard's share of a job's units.
func (s Shard) Size(units int64) int64 { return max(0, units-s.first()+s.stride()-1) / s.stride() }

func (s Shard) String() string { return fmt.Sprintf("%d/%d", s.first()+1, s.stride()) }

// MarshalText gives the form that ParseShard reads.
func (s Shard) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText is ParseShard.
func (s *Shard) UnmarshalText(text []byte) (err error) {
	*s, err = ParseShard(string(text))
	return err
}
