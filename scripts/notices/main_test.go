package main

import (
	"errors"
	"os/exec"
	"strings"
	"testing"
)

func TestEveryLinkedPartHasItsNotice(t *testing.T) {
	goRoot, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		t.Fatal(err)
	}
	if _, err := noticesIn(strings.TrimSpace(string(goRoot))); errors.Is(err, errNoLicence) {
		t.Skip("this Go was packaged with its licence elsewhere")
	}
	var text strings.Builder
	if err := writeNotices(&text); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"The Go Authors", "gopher-lua v", "Yusuke Inuzuka", "readline v", "Chzyer", "Apache License", "Bigelow & Holmes"} {
		if !strings.Contains(text.String(), want) {
			t.Errorf("the notices lack %q", want)
		}
	}
	if strings.Contains(text.String(), "pgregory.net/rapid") {
		t.Error("the notices name a module that only tests use")
	}
}
