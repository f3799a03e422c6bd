package supervisor

// ForbidOpening has the system refuse this process any further file, pipe or socket, where it can. Here it cannot.
func ForbidOpening() {}
