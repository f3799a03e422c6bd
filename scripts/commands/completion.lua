-- Print a completion script for bash, zsh or fish.

-- Each shell asks "gridsh __complete WORD..." for candidates, and offers file
-- names when there are none.
---@type table<string, string>
local scripts = {
  bash = [[
_gridsh() {
  local IFS=$'\n'
  COMPREPLY=($(gridsh __complete "${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null))
}
complete -o default -F _gridsh gridsh
]],
  zsh = [[
#compdef gridsh
_gridsh() {
  local -a candidates
  candidates=(${(f)"$(gridsh __complete "${(@)words[2,CURRENT]}" 2>/dev/null)"})
  if (( $#candidates )); then compadd -a candidates; else _files; fi
}
if [ "$funcstack[1]" = _gridsh ]; then _gridsh; else compdef _gridsh gridsh; fi
]],
  fish = [[
function __gridsh_complete
  set -l word (commandline -ct)
  gridsh __complete (commandline -opc)[2..] "$word" 2>/dev/null
end
complete -c gridsh -a '(__gridsh_complete)'
]],
}

local _, shells = cli.parse{
  name = "gridsh completion",
  usage = "bash|zsh|fish",
  summary = "Print a completion script. Load it with 'source <(gridsh completion bash)', "
    .. "the same for zsh, or 'gridsh completion fish | source'.",
  choices = {"bash", "zsh", "fish"},
  min = 1,
  max = 1,
}

io.write(scripts[shells[1]] or cli.usage_error("the shell must be bash, zsh or fish, got '" .. shells[1] .. "'"))
