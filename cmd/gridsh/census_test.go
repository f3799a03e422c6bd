//go:build unix

package main

import (
	"bytes"
	"regexp"
	"syscall"
	"testing"
)

func TestAnInterruptedCensusShowsWhatItCounted(t *testing.T) {
	c := newClassroom(t, nil)
	var stdout, stderr bytes.Buffer
	cmd := c.gridsh("census", "--soups", "1e9", "--jobs", "1", "--log", "log") // the log only tells when to interrupt
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	defer func() { _ = cmd.Process.Kill() }()
	c.until("a batch", func() bool { return bytes.Contains(c.log(), []byte(`"unit":0`)) })
	_, _ = cmd.Process.Signal(syscall.SIGINT), cmd.Wait()
	want := regexp.MustCompile(`(?s)xs4_33.*\nThis report is partial: the census was stopped after \d+ of 1000000000 soups.\n`)
	if cmd.ProcessState.ExitCode() != exitInterrupted || stdout.Len() > 0 || !want.Match(stderr.Bytes()) {
		t.Errorf("%v, with the output:\n%s\nand the errors:\n%s", cmd.ProcessState, &stdout, &stderr)
	}
}
