// Package excerpt puts a user's text in an engine's message.
package excerpt

import (
	"github.com/gridsh/gridsh/engine/textutil"
)

// Quote gives text in single quotes, with control codes and stray bytes escaped, and cut short if long.
func Quote[T string | []byte](text T) string { return textutil.Quote(text) }
