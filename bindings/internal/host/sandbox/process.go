//go:build !js

package sandbox

import (
	"strconv"

	"github.com/gridsh/gridsh/bindings/internal/host/supervisor"
)

type process = supervisor.Process

// start runs a worker.
func (p *Pool[S, Q, A]) start(terms Terms) (*process, error) {
	cmd, err := supervisor.Self(p.service.argument(), strconv.FormatInt(terms.Memory, 10), strconv.FormatInt(terms.Overhead, 10))
	if err != nil {
		return nil, err
	}
	return p.family.Start(cmd, supervisor.Options{LongestLine: longestReply})
}
