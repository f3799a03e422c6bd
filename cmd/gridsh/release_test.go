package main

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

func TestReleasesHoldTheScriptsThatTheManualLinksTo(t *testing.T) {
	config, err := os.ReadFile(root + "/.goreleaser.yaml")
	if err != nil {
		t.Fatal(err)
	}
	link := regexp.MustCompile(`\]\((?:\.\./)?(scripts/\w+)`)
	for path, page := range manual(t) {
		for _, match := range link.FindAllStringSubmatch(page, -1) {
			inArchives, inPackage := "- "+match[1]+"\n", "{src: "+match[1]+","
			if !strings.Contains(string(config), inArchives) || !strings.Contains(string(config), inPackage) {
				t.Errorf("%s links to %s, which a release lacks", path, match[1])
			}
		}
	}
}
