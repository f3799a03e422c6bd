package api

import "context"

// Await runs work that cannot be interrupted, and stops waiting for it when ctx
// ends. The work then finishes unseen, so it must touch only what is its own,
// such as a copy. A panic in it is raised again in the caller.
func Await[T any](ctx context.Context, work func() T) (result T, err error) {
	done, fault := make(chan T, 1), make(chan any, 1)
	go func() {
		defer func() {
			if raised := recover(); raised != nil {
				fault <- raised
			}
		}()
		done <- work()
	}()
	select {
	case result = <-done:
	case raised := <-fault:
		panic(raised)
	case <-ctx.Done():
		err = ctx.Err()
	}
	return result, err
}
