package term

// setEcho has nothing to do, because a console echoes only while it is being read.
func setEcho(int, bool) (was bool) { return false }
