package joblib

import "os"

// lock has nothing to do, since no other process shares a web page's files.
func lock(*os.File) bool { return true }
