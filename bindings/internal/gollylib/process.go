package gollylib

import (
	"cmp"
	"runtime"
	"strings"
	"time"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/interp/api"
	"github.com/gridsh/gridsh/interp/lua51"
)

// abortText is the error by which exit, Escape and Cancel end a script. Scripts look for these very words.
const abortText = "GOLLY: ABORT SCRIPT"

// IsAbort reports whether an error is that one, with anything that a script has added.
func IsAbort(err error) bool { return err != nil && strings.Contains(err.Error(), abortText) }

func (c call) abort() {
	lua51.Raise(c.L, &lua51.Error{Value: api.Str(abortText), Message: abortText, Cause: abortText})
}

func processFunctions() []function {
	refuse := func(need string) func(call) int {
		return func(c call) int {
			c.fail("this script needs %s", need)
			return 0
		}
	}
	overlay := refuse("Golly's overlay, which gridsh does not have")
	return []function{
		{"exit", func(c call) int {
			if text := c.optionalText(1, ""); text != "" {
				c.replaceStatus(text)
			}
			c.exitCalled = true
			c.abort()
			return 0
		}},
		{"continue", func(c call) int {
			c.escaped, c.caught = false, c.text(1)
			return 0
		}},
		{"os", func(c call) int {
			return c.give(api.Str(cmp.Or(map[string]string{"darwin": "Mac", "windows": "Windows"}[runtime.GOOS], "Linux")))
		}},
		{"millisecs", func(c call) int { return c.give(lua.LNumber(time.Since(c.started).Seconds() * 1000)) }},
		{"sleep", sleep},
		{"overlay", overlay},
		{"ovtable", overlay},
		{"geturl", refuse("the network, which gridsh does not use")},
		{"sound", func(c call) int {
			if c.count > 0 {
				c.fail("this script needs sound, which gridsh does not have")
			}
			return c.give(api.Int(0)) // Golly's answer when it is built without sound
		}},
	}
}

// sleep wakes now and then, to draw what is due and to look for Escape.
func sleep(c call) int {
	const longest = 1 << 40 // milliseconds
	end := time.Now().Add(time.Duration(min(max(c.integer(1), 0), longest)) * time.Millisecond)
	for time.Now().Before(end) {
		c.refresh()
		c.checkEscape()
		c.check(c.registry.Terminal.Out.Flush())
		select {
		case <-time.After(min(time.Until(end), frameTime)):
		case <-c.ctx().Done():
			c.check(c.ctx().Err())
		}
	}
	return 0
}
