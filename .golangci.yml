version: "2"
linters:
  default: standard
  enable:
    - copyloopvar
    - errorlint
    - forbidigo
    - intrange
    - misspell
    - nolintlint
    - unconvert
    - unparam
    - usestdlibvars
    - wastedassign
  settings:
    forbidigo: # the methods of gopher-lua that do not work on the states and tables of interp/lua51
      analyze-types: true
      forbid:
        - pattern: ^lua\.LState\.(PCall|GPCall|CallByParam|DoString|DoFile)$
          msg: use lua51.Call
        - pattern: ^lua\.LState\.(Load|LoadString|LoadFile)$
          msg: use lua51.Compile or lua51.LoadFile
        - pattern: ^lua\.LState\.(Context|SetContext|RemoveContext)$
          msg: use lua51.Context, and the context given to lua51.Call
        - pattern: ^lua\.LState\.(NewThread|Resume|Yield)$
          msg: use Lua's coroutine library
        - pattern: ^lua\.(LState\.ToStringMeta|LNumber\.String)$
          msg: use lua51.ToString or lua51.FormatNumber
        - pattern: ^lua\.(LState\.ObjLen|LTable\.(Len|MaxN))$
          msg: use lua51.Length
        - pattern: ^lua\.(LState|LTable)\.(RawGet|RawGetH|RawGetInt|GetTable)$
          msg: it misses the keys of a sparse table; use lua51.Get or lua51.Item
        - pattern: ^lua\.(LState\.(RawSet|SetTable)|LTable\.(RawSet|RawSetH|Insert|Remove))$
          msg: it damages a sparse table; use lua51.Set
        - pattern: ^lua\.(LState|LTable)\.(Next|ForEach)$
          msg: it misses the keys of a sparse table; use lua51.Pairs
    misspell:
      ignore-rules: [colour, neighbour, behaviour]
  exclusions:
    presets: [std-error-handling]
    rules:
      - path: interp/lua51/internal/ # where the replacements are built
        linters: [forbidigo]
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
