package help

import (
	"strings"
	"testing"
)

func TestStandardLinesAreWellFormed(t *testing.T) {
	for line := range strings.Lines(standardText) {
		if signature, doc, _ := strings.Cut(line, "\t"); !strings.HasSuffix(signature, ")") || len(doc) < 2 {
			t.Errorf("not a signature, a tab and a sentence: %q", line)
		}
	}
}

func TestFirstSentence(t *testing.T) {
	for doc, want := range map[string]string{
		"One. Two.":                    "One.",
		"Rows, with . for dead. Also.": "Rows, with . for dead.",
		"As life.new does.":            "As life.new does.",
	} {
		if got := firstSentence(doc); got != want {
			t.Errorf("%q gave %q", doc, got)
		}
	}
}
