package interp

// takeSignals has nothing to do in a web page, whose terminal reports Ctrl-C itself.
func (*watch) takeSignals() {}
