package rulefile

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/gridsh/gridsh/engine/internal/memory"
	"github.com/gridsh/gridsh/engine/internal/rules"
	"github.com/gridsh/gridsh/engine/textfile"
	"github.com/gridsh/gridsh/engine/textutil"
)

// A treeReader holds what a @TREE section has said so far.
type treeReader struct {
	states, neighbors, promised int

	builder *rules.TreeBuilder
	nodes   []treeNode // by their numbers in the file
}

type treeNode struct {
	level int
	id    int32 // the builder's
}

func readTree(ctx context.Context, name string, s section) (*rules.Rule, error) {
	var r treeReader
	for number, line := range s.lines() {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		read := r.readNode
		if strings.Contains(line, "=") {
			read = r.readSetting
		}
		if err := read(line); err != nil {
			return nil, &textfile.Error{Line: number, Err: err}
		}
	}
	if len(r.nodes) == 0 || len(r.nodes) != r.promised {
		return nil, s.fault(fmt.Errorf("the tree has %d nodes, and its num_nodes is %d", len(r.nodes), r.promised))
	}
	root := r.nodes[len(r.nodes)-1]
	if root.level != r.neighbors+1 {
		return nil, s.fault(fmt.Errorf("the tree's last node is its root, and must have level %d, not %d", r.neighbors+1, root.level))
	}
	return rules.FromTree(name, r.builder.Tree(root.id)), nil
}

func (r *treeReader) readSetting(line string) (err error) {
	if r.builder != nil {
		return errors.New("num_states, num_neighbors and num_nodes must come before the nodes")
	}
	key, value, _ := strings.Cut(line, "=")
	key = strings.ToLower(strings.TrimSpace(key))
	switch key {
	case "num_states":
		r.states, err = parseNumber(key, value, 2, maxStates)
	case "num_nodes":
		r.promised, err = parseNumber(key, value, 1, 100_000_000)
	case "num_neighbors":
		r.neighbors, err = parseNumber(key, value, 4, 8)
		if err != nil || r.neighbors%4 != 0 {
			return fmt.Errorf("num_neighbors must be 4 or 8, got %s", textutil.Quote(strings.TrimSpace(value)))
		}
	default:
		return fmt.Errorf("unknown setting %s; want num_states, num_neighbors or num_nodes", textutil.Quote(key))
	}
	return err
}

// readNode reads a level, and a child for each state.
func (r *treeReader) readNode(line string) error {
	if r.states == 0 || r.neighbors == 0 || r.promised == 0 {
		return errors.New("num_states, num_neighbors and num_nodes must come before the nodes")
	}
	if r.builder == nil {
		r.builder = rules.NewTreeBuilder(r.states, r.neighbors)
	}
	words := strings.Fields(line)
	if len(words) != r.states+1 {
		return fmt.Errorf("a node has a level and %d children, one for each state, but this line has %d words", r.states, len(words))
	}
	level, err := parseNumber("a node's level", words[0], 1, r.neighbors+1)
	if err != nil {
		return err
	}
	children := make([]int32, r.states)
	for i, word := range words[1:] {
		if children[i], err = r.child(level, word); err != nil {
			return err
		}
	}
	if r.nodes, err = memory.Grow(r.nodes, 1); err != nil {
		return err
	}
	id, err := r.builder.Node(level, children)
	r.nodes = append(r.nodes, treeNode{level, id})
	return err
}

// child reads a state for a node of level 1, and otherwise the number of an earlier node.
func (r *treeReader) child(level int, word string) (int32, error) {
	if level == 1 {
		state, err := parseNumber("a state", word, 0, r.states-1)
		return int32(state), err
	}
	number, err := strconv.Atoi(word)
	if err != nil || number < 0 || number >= len(r.nodes) || r.nodes[number].level != level-1 {
		return 0, fmt.Errorf("%s is not the number of an earlier node of level %d", textutil.Quote(word), level-1)
	}
	return r.nodes[number].id, nil
}

func parseNumber(what, text string, least, most int) (int, error) {
	text = strings.TrimSpace(text)
	n, err := strconv.Atoi(text)
	if err != nil || n < least || n > most {
		return 0, fmt.Errorf("%s must be from %d to %d, got %s", what, least, most, textutil.Quote(text))
	}
	return n, nil
}
