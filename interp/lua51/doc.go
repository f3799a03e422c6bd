// Package lua51 makes gopher-lua behave as Lua 5.1.
//
// It keeps gopher-lua's values, virtual machine and Go interface, and supplies its own compiler,
// protected calls, coroutines and standard libraries. A state made by [New] is an ordinary
// *lua.LState, but these of its methods must give way to functions of this package:
//
//	PCall, CallByParam, DoString, DoFile   Call
//	Load, LoadString, LoadFile             Compile, LoadFile
//	Context, SetContext, RemoveContext     Context, and the context given to Call
//	NewThread, Resume, Yield               Lua's coroutine library
//	ObjLen, LTable.Len                     Length
//	ToStringMeta, LNumber.String           ToString, FormatNumber
//
// A state belongs to one goroutine at a time. Separate states share nothing that changes.
package lua51
