// Package lua51 makes gopher-lua behave as Lua 5.1, with the parts of 5.4 that 5.1 refuses.
//
// It keeps gopher-lua's values, instruction handlers and Go interface, and supplies its own compiler,
// main loop, protected calls, coroutines and standard libraries. A state made by [New] is an ordinary
// *lua.LState, but some of its methods, and of a table's, must give way to functions of this
// package. The linter's configuration, .golangci.yml, refuses each and names what to call instead.
//
// Tables may be sparse, with numeric keys where gopher-lua does not look.
// So a table is read with [Get], [Item], [Length] and [Pairs], and written with [Set]. RawGetString and
// RawSetString are safe on any table. Append and RawSetInt are safe on one that Go has just made.
//
// A state belongs to one goroutine at a time. Separate states share nothing that changes.
package lua51
