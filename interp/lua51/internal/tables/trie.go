package tables

import (
	"math/bits"
	"slices"

	lua "github.com/yuin/gopher-lua"
)

// digitBits is how much of a key each level of a trie takes.
const digitBits = 6

// trie is an ordered map from indices to values. A node stores only the branches
// that it has, so a value takes about as much memory as in a hash table, or less.
type trie struct {
	root  node
	shift uint // the place of the root's digit in a key; a leaf's is 0
	count int
}

// node has children, or values if it is a leaf: one for each bit of digits. Only a root can be empty.
type node struct {
	digits   uint64
	children []node
	values   []lua.LValue
}

// find gives the bit for a key's digit, and where its branch is or would be.
func (n *node) find(key int, shift uint) (bit uint64, place int) {
	bit = 1 << (key >> shift & (1<<digitBits - 1))
	return bit, bits.OnesCount64(n.digits & (bit - 1))
}

func (t *trie) covers(key int) bool { return key>>t.shift < 1<<digitBits }

func (t *trie) get(key int) lua.LValue {
	if !t.covers(key) {
		return lua.LNil
	}
	for n, shift := &t.root, t.shift; ; shift -= digitBits {
		bit, place := n.find(key, shift)
		if n.digits&bit == 0 {
			return lua.LNil
		}
		if shift == 0 {
			return n.values[place]
		}
		n = &n.children[place]
	}
}

func (t *trie) set(key int, value lua.LValue) {
	for ; !t.covers(key); t.shift += digitBits {
		if t.count > 0 {
			t.root = node{digits: 1, children: []node{t.root}}
		}
	}
	n := &t.root
	for shift := t.shift; shift > 0; shift -= digitBits {
		bit, place := n.find(key, shift)
		if n.digits&bit == 0 {
			n.digits |= bit
			n.children = slices.Insert(n.children, place, node{})
		}
		n = &n.children[place]
	}
	bit, place := n.find(key, 0)
	if n.digits&bit != 0 {
		n.values[place] = value
		return
	}
	n.digits |= bit
	n.values = slices.Insert(n.values, place, value)
	t.count++
}

// remove gives the value that the key had, or Lua's nil.
func (t *trie) remove(key int) lua.LValue {
	value := t.get(key)
	if !IsNil(value) {
		t.root.remove(key, t.shift)
		t.count--
	}
	return value
}

func (n *node) remove(key int, shift uint) {
	bit, place := n.find(key, shift)
	if shift == 0 {
		n.digits &^= bit
		n.values = slices.Delete(n.values, place, place+1)
		return
	}
	n.children[place].remove(key, shift-digitBits)
	if n.children[place].digits == 0 {
		n.digits &^= bit
		n.children = slices.Delete(n.children, place, place+1)
	}
}

// after gives the least key above the given one, with its value, or 0.
func (t *trie) after(key int) (int, lua.LValue) {
	if !t.covers(key + 1) {
		return 0, lua.LNil
	}
	return t.root.from(key+1, t.shift)
}

// from is after for the keys from least up, which lies in the node's range.
func (n *node) from(least int, shift uint) (int, lua.LValue) {
	prefix := least >> shift &^ (1<<digitBits - 1)
	bit, place := n.find(least, shift)
	for rest := n.digits &^ (bit - 1); rest != 0; rest &= rest - 1 {
		start := (prefix | bits.TrailingZeros64(rest)) << shift
		if shift == 0 {
			return start, n.values[place]
		}
		if key, value := n.children[place].from(max(least, start), shift-digitBits); key != 0 {
			return key, value
		}
		place++
	}
	return 0, lua.LNil
}

// all visits the keys in ascending order.
func (t *trie) all(yield func(int, lua.LValue) bool) {
	key, value := t.after(0)
	for key != 0 && yield(key, value) {
		key, value = t.after(key)
	}
}

func (n node) clone() node {
	n.children, n.values = slices.Clone(n.children), slices.Clone(n.values)
	for i, child := range n.children {
		n.children[i] = child.clone()
	}
	return n
}
