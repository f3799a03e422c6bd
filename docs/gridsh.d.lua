---@meta
-- Code generated from the declarations by `go generate ./...`. DO NOT EDIT.

---@class Point
---@field x integer
---@field y integer

---Conway's Game of Life and other cellular automata, on finite grids and on the endless plane.
life = {}

---Make a grid. The border is set before the cells are filled.
---@param width? integer
---@param height? integer
---@param state? integer|boolean|"alive"|"dead"
---@param options? {width?: integer, height?: integer, state?: integer|boolean|"alive"|"dead", rule?: string, border?: string, topology?: string}
---@overload fun(options: {width?: integer, height?: integer, state?: integer|boolean|"alive"|"dead", rule?: string, border?: string, topology?: string}): life.Grid
---@overload fun(width: integer, options: {width?: integer, height?: integer, state?: integer|boolean|"alive"|"dead", rule?: string, border?: string, topology?: string}): life.Grid
---@overload fun(width: integer, height: integer, options: {width?: integer, height?: integer, state?: integer|boolean|"alive"|"dead", rule?: string, border?: string, topology?: string}): life.Grid
---@return life.Grid
function life.new(width, height, state, options) end

---Make a pattern on the plane from a name, the text of a pattern file, [WxH]bits, an apgcode, a list of points, or the cells of a grid.
---@param source life.Pattern|life.Grid|string|Point[]
---@param options? {rule?: string, history?: boolean, topology?: string}
---@return life.Pattern
function life.pattern(source, options) end

---Read a file of RLE, plaintext, Life 1.05, Life 1.06, macrocell or MCell, which may be gzipped or in a zip archive. It gives a pattern, or a grid if the file's rule has bounds. A NumPy array or a PNG picture gives a grid with an open border.
---@param path string
---@param options? {rule?: string, history?: boolean, width?: integer, height?: integer, border?: string, topology?: string, entry?: string, scale?: integer, alive?: "light"|"dark"|string}
---@return life.Pattern|life.Grid
function life.load(path, options) end

---Do as load does with the text of a file, or with a pattern's name or apgcode.
---@param text string
---@param options? {rule?: string, history?: boolean, width?: integer, height?: integer, border?: string, topology?: string, entry?: string, scale?: integer, alive?: "light"|"dark"|string}
---@return life.Pattern|life.Grid
function life.parse(text, options) end

---Give the canonical text of a rule, from its name or any known spelling.
---@param text string
---@param options? {history?: boolean}
---@return string
function life.rule(text, options) end

---List the best-known rules of two states by name.
---@param options? {all?: boolean}
---@return string[]
function life.rules(options) end

---List the patterns that are known by name: all, or those of one kind.
---@param kind? string
---@return string[]
function life.patterns(kind) end

---Give the number of bytes that all patterns together may use, and the number in use. With an argument, set that budget first.
---@param bytes? integer|string
---@return integer budget
---@return integer used
function life.memory(bytes) end

---Make a rule from a function, which is asked once about every case, and give its name. Worlds then take that name as their rule, and run at the engine's speed.
---@param options? {name?: string, states?: integer, neighborhood?: "moore"|"von_neumann"|"hexagonal"|string, next?: (fun(cell: integer, count: table<integer, integer>): integer|boolean), ordered?: boolean, colors?: table<integer, string|integer[]>, names?: table<integer, string>, text?: string}
---@return string
function life.define_rule(options) end

---Write a rule, given by its name or by a world that has it, as a .rule file for gridsh or Golly.
---@param name string|life.Grid|life.Pattern
---@param path string
function life.save_rule(name, path) end

---Draw one of Wolfram's 256 rules as a grid, with a row for each generation. It starts from one cell, or from first_row, and shows that part of an endless row.
---@param n integer
---@param generations integer
---@param first_row? string|(0|1|boolean)[]
---@return life.Grid
function life.elementary(n, generations, first_row) end

---Make the random 16x16 pattern that has this name, as on Catagolue.
---@param name string
---@param options? {rule?: string, symmetry?: "C1"|"C2_1"|"C2_2"|"C2_4"|"C4_1"|"C4_4"|"D2_+1"|"D2_+2"|"D2_x"|"D4_+1"|"D4_+2"|"D4_+4"|"D4_x1"|"D4_x4"|"D8_1"|"D8_4"|string}
---@return life.Pattern
function life.soup(name, options) end

---Run soups until they settle, and count the objects that they leave, commonest first.
---@param options? {soups?: integer, root?: string, seed?: integer, soup?: function, rule?: string, symmetry?: "C1"|"C2_1"|"C2_2"|"C2_4"|"C4_1"|"C4_4"|"D2_+1"|"D2_+2"|"D2_x"|"D4_+1"|"D4_+2"|"D4_+4"|"D4_x1"|"D4_x4"|"D8_1"|"D8_4"|string, jobs?: integer, log?: string, shard?: string}
---@return life.Census
function life.census(options) end

---Make a pattern that is a full rectangle.
---@param x integer
---@param y integer
---@param width integer
---@param height integer
---@param options? {rule?: string}
---@return life.Pattern
function life.rect(x, y, width, height, options) end

---Mazes: read, generate, walk and solve them.
maze = {}

---Read a maze from a file: text, a drawing of posts and walls, a Pacman layout, a Moving AI map, a micromouse file, or a PNG, BMP or GIF picture.
---@param path string
---@param options? {wall?: string|integer, floor?: string|integer, start?: string|integer, goal?: string|integer, reduce?: boolean}
---@return maze.Maze
function maze.load(path, options) end

---Read a maze from a string, in any format that load knows.
---@param text string
---@param options? {wall?: string|integer, floor?: string|integer, start?: string|integer, goal?: string|integer, reduce?: boolean}
---@return maze.Maze
function maze.parse(text, options) end

---Read the queries of a Moving AI .scen file. Their lengths are rounded, and are for diagonal = true.
---@param path string
---@return {from: Point, to: Point, length: number, bucket: integer, map: string, width: integer, height: integer, line: integer}[]
function maze.scenarios(path) end

---Make a maze that is all floor, or all wall, with no start and no goal.
---@param width? integer
---@param height? integer
---@param options? {width?: integer, height?: integer, walls?: boolean}
---@overload fun(options: {width?: integer, height?: integer, walls?: boolean}): maze.Maze
---@overload fun(width: integer, options: {width?: integer, height?: integer, walls?: boolean}): maze.Maze
---@return maze.Maze
function maze.new(width, height, options) end

---Make a maze whose walls are the live cells of a Life grid. It has no start and no goal yet.
---@param grid life.Grid
---@return maze.Maze
function maze.from(grid) end

---Make a random maze with a start and a goal in its outer wall. Unless it is braided, it has exactly one route between any two cells.
---@param width? integer
---@param height? integer
---@param options? {width?: integer, height?: integer, algorithm?: "backtracker"|"kruskal"|"prim"|"wilson"|"aldous_broder"|"eller"|"hunt_and_kill"|"growing_tree"|"binary_tree"|"sidewinder"|"division"|string, braid?: number, terrain?: number, trace?: boolean, seed?: integer}
---@overload fun(options: {width?: integer, height?: integer, algorithm?: "backtracker"|"kruskal"|"prim"|"wilson"|"aldous_broder"|"eller"|"hunt_and_kill"|"growing_tree"|"binary_tree"|"sidewinder"|"division"|string, braid?: number, terrain?: number, trace?: boolean, seed?: integer}): maze.Maze
---@overload fun(width: integer, options: {width?: integer, height?: integer, algorithm?: "backtracker"|"kruskal"|"prim"|"wilson"|"aldous_broder"|"eller"|"hunt_and_kill"|"growing_tree"|"binary_tree"|"sidewinder"|"division"|string, braid?: number, terrain?: number, trace?: boolean, seed?: integer}): maze.Maze
---@return maze.Maze
function maze.generate(width, height, options) end

---List the algorithms that generate takes.
---@return string[]
function maze.generators() end

---List the algorithms that solve takes.
---@return string[]
function maze.solvers() end

---A game of pursuit for two, with bots, matches and tournaments.
duel = {}

---Start a game, by default with X top right and O bottom left.
---@param width? integer
---@param height? integer
---@param options? {width?: integer, height?: integer, variant?: "classic"|"trails"|"cycles"|string, directions?: integer, max_moves?: integer, wrap?: boolean, arena?: maze.Maze|string[], starts?: string|{X: Point, O: Point}, keys?: "qwerty"|"azerty"|string, seed?: integer}
---@overload fun(options: {width?: integer, height?: integer, variant?: "classic"|"trails"|"cycles"|string, directions?: integer, max_moves?: integer, wrap?: boolean, arena?: maze.Maze|string[], starts?: string|{X: Point, O: Point}, keys?: "qwerty"|"azerty"|string, seed?: integer}): duel.Game
---@overload fun(width: integer, options: {width?: integer, height?: integer, variant?: "classic"|"trails"|"cycles"|string, directions?: integer, max_moves?: integer, wrap?: boolean, arena?: maze.Maze|string[], starts?: string|{X: Point, O: Point}, keys?: "qwerty"|"azerty"|string, seed?: integer}): duel.Game
---@return duel.Game
function duel.new(width, height, options) end

---Read a game that was saved as .duel or .json.
---@param path string
---@return duel.Game
function duel.load(path) end

---A bot that is an external program, run with your own rights. Each turn it reads a line of JSON and writes a direction.
---@param words string[]
---@param options? {dir?: string}
---@return duel.Command
function duel.command(words, options) end

---The names of the built-in bots.
---@return string[]
function duel.bots() end

---Have two bots play one game, and return it finished. A player may also be "human", at the keyboard.
---@param x (string|(fun(game: duel.Game): string)|duel.Command)
---@param o (string|(fun(game: duel.Game): string)|duel.Command)
---@param options? {width?: integer, height?: integer, variant?: "classic"|"trails"|"cycles"|string, directions?: integer, max_moves?: integer, wrap?: boolean, arena?: maze.Maze|string[], starts?: string|{X: Point, O: Point}, keys?: "qwerty"|"azerty"|string, from?: duel.Game, opening?: integer, seed?: integer, instructions?: integer, seconds?: number, memory?: integer|string, on_move?: function}
---@return duel.Game
function duel.play(x, o, options) end

---Have a bot choose one move for the player on turn, under a match's budgets, and show what it prints. A failure is raised with the bot's traceback. Only a Lua bot counts instructions.
---@param bot (string|(fun(game: duel.Game): string)|duel.Command)
---@param game duel.Game
---@param options? {seed?: integer, instructions?: integer, seconds?: number, memory?: integer|string}
---@return string direction
---@return integer? instructions
function duel.ask(bot, game, options) end

---The finished games in the log of a match or a tournament, in order. Each tells its number and its players.
---@param log string
---@param options? {first?: integer, last?: integer, where?: function}
---@return duel.Game[]
function duel.games(log, options) end

---Write the log of a match or a tournament as a web page: the standings, and a cross table that leads to the games, which play. It keeps the first 2,000 games or 10 MB of them, and each bot's first forfeit.
---@param log string
---@param path string
---@param options? {title?: string}
function duel.save_page(log, path, options) end

---Put the positions of a logged game to a bot again, with that game's budgets and random numbers, and show what it prints. The game follows the log whatever the bot answers, and stops if the bot fails.
---@param log string
---@param number integer
---@param bot (string|(fun(game: duel.Game): string)|duel.Command)
---@param options? {player?: "X"|"O"|string, on_move?: function}
---@return {move: integer, logged: string?, answer: string?, instructions: integer?, why: string?, traceback: string?}[] answers
---@return string player
function duel.rerun(log, number, bot, options) end

---Have two bots play many games, each start with both colours, and report from the first one's side.
---@param a (string|(fun(game: duel.Game): string)|duel.Command)
---@param b (string|(fun(game: duel.Game): string)|duel.Command)
---@param options? {width?: integer, height?: integer, variant?: "classic"|"trails"|"cycles"|string, directions?: integer, max_moves?: integer, wrap?: boolean, arena?: maze.Maze|string[], starts?: string|{X: Point, O: Point}, keys?: "qwerty"|"azerty"|string, arenas?: (maze.Maze|string[])[], games?: integer, opening?: integer, seed?: integer, instructions?: integer, seconds?: number, memory?: integer|string, jobs?: integer, log?: string, shard?: string, reuse?: string, sprt?: {elo0: number, elo1: number, alpha: number?, beta: number?}}
---@return duel.Match
function duel.match(a, b, options) end

---Have every bot play every other, and rank them. Bots are given as a list, or by name: {ada = "ada/bot.lua"}.
---@param bots (table<integer|string, string|(fun(game: duel.Game): string)|duel.Command>)
---@param options? {width?: integer, height?: integer, variant?: "classic"|"trails"|"cycles"|string, directions?: integer, max_moves?: integer, wrap?: boolean, arena?: maze.Maze|string[], starts?: string|{X: Point, O: Point}, keys?: "qwerty"|"azerty"|string, arenas?: (maze.Maze|string[])[], games?: integer, opening?: integer, seed?: integer, instructions?: integer, seconds?: number, memory?: integer|string, jobs?: integer, log?: string, shard?: string, reuse?: string, against?: (table<integer|string, string|(fun(game: duel.Game): string)|duel.Command>), skip_broken?: boolean}
---@return duel.Tournament
function duel.tournament(bots, options) end

---Try each bot for a few moves with each colour, and say which fail and why.
---@param bots (table<integer|string, string|(fun(game: duel.Game): string)|duel.Command>)
---@param options? {width?: integer, height?: integer, variant?: "classic"|"trails"|"cycles"|string, directions?: integer, max_moves?: integer, wrap?: boolean, arena?: maze.Maze|string[], starts?: string|{X: Point, O: Point}, keys?: "qwerty"|"azerty"|string, arenas?: (maze.Maze|string[])[], instructions?: integer, seconds?: number, memory?: integer|string, jobs?: integer}
---@return {name: string, passed: boolean, why: string?, stderr: string?}[]
function duel.check(bots, options) end

---The Elo advantage that a score shows, its 95% error, and the likelihood of superiority. If all games ended alike, half a win and half a loss are added.
---@param options? {wins?: integer, losses?: integer, draws?: integer, pairs?: integer[]}
---@return {elo: number, error: number, los: number}
function duel.elo(options) end

---Weigh a score by the sequential probability ratio test. The verdict is h1, h0 or continue.
---@param options? {wins?: integer, losses?: integer, draws?: integer, pairs?: integer[], elo0: number, elo1: number, alpha?: number, beta?: number}
---@return {llr: number, lower: number, upper: number, verdict: string}
function duel.sprt(options) end

---Read a game from the text of a .duel file.
---@param text string
---@return duel.Game
function duel.parse(text) end

---Draw an object, or a list of them side by side, fitted to the window. In a pipe it is plain text.
---@param x userdata|table
---@param options? {labels?: (string|number)[], title?: string, columns?: integer, region?: integer[]|{x: integer, y: integer, width: integer, height: integer}, width?: integer, height?: integer, caption?: boolean, at?: integer, file?: string, scale?: number, lines?: boolean}
function show(x, options) end

---Play an object, or a list of them, in place. Worlds advance. In a pipe only the last frame is shown.
---@param x userdata|table
---@param options? {labels?: (string|number)[], title?: string, columns?: integer, region?: integer[]|{x: integer, y: integer, width: integer, height: integer}, frames?: integer, step?: integer, fps?: number, width?: integer, height?: integer, caption?: boolean, file?: string, scale?: number, lines?: boolean}
function animate(x, options) end

---Explore an object, or a list of them, full screen; ? lists the keys. A world keeps the state it is left in.
---@param x userdata|table
---@param options? {labels?: (string|number)[], title?: string, columns?: integer, region?: integer[]|{x: integer, y: integer, width: integer, height: integer}}
function view(x, options) end

---Make an empty film, to fill with snapshots and play with show, animate, view or save. It holds at most 256 MiB.
---@return film.Film
function film() end

---Chart a list of numbers or points, a table of named lists or numbers, or the columns of a list of rows.
---@param data table
---@param options? {x?: string, y?: string|string[], error?: string, by?: string|string[], title?: string, x_label?: string, y_label?: string, kind?: "lines"|"points"|"bars"|"heatmap"|string, log?: "x"|"y"|"xy"|string, file?: string, width?: integer, height?: integer}
function plot(data, options) end

---Give a row for each group of rows, with the count, mean, standard error, least and greatest of a column.
---@param rows (table)[]
---@param options? {by?: string|string[], value: string}
---@return {count: integer, mean: number, error: number, min: number, max: number, [string]: any}[]
function summarize(rows, options) end

---Call fn with every combination of the parameters, on all cores, and return a row for each that holds its parameters and the fields that fn returned. fn works on copies of the variables that it uses, with a random stream of its own.
---@param params table<string, any>
---@param fn function
---@param options? {seed?: integer, jobs?: integer, log?: string, shard?: string}
---@return table<string, any>[]
function sweep(params, fn, options) end

---Load a file that returns a function, and give a function that calls it in a capped worker with no files. Values are copied in and out, and a trace or a walker comes back with what the file did to it.
---@param path string
---@param options? {instructions?: integer, seconds?: number, memory?: integer|string, allow?: (string)[], seed?: integer}
---@return fun(...): ...
function sandbox(path, options) end

---Run every case on every file, on all cores, and give the marks. The cases are a list of {name=, points=, check=}, or the path of a file that returns one. A case passes if its check, given the file's function as sandbox gives it, raises nothing. A case may carry budgets and allow of its own.
---@param cases (string|{name: string?, points: number?, check: fun(submission: function), instructions: integer?, seconds: number?, memory: (integer|string)?, allow: string[]?}[])
---@param files (string)[]
---@param options? {instructions?: integer, seconds?: number, memory?: integer|string, allow?: (string)[], seed?: integer, jobs?: integer, log?: string, shard?: string}
---@return grade.Report
function grade(cases, files, options) end

---Open the prompt inside the calling function, where its locals and upvalues can be read and changed. .continue goes on. It does nothing without a terminal, in a worker or in a sandbox.
function breakpoint() end

---Where the shell's generator has got to, as a string. Given such a string, it goes back there first.
---@param state? string
---@return string
function random_state(state) end

---Play a lesson: its comments are the narration, and each statement waits at the prompt. Off a terminal it plays straight through.
---@param lesson? string
---@param options? {step?: integer, file?: string, live?: boolean, with?: (string)[]}
---@overload fun(options: {step?: integer, file?: string, live?: boolean, with?: (string)[]})
function demo(lesson, options) end

---The bundled lessons, in the order to take them.
---@return {name: string, title: string}[]
function demos() end

---Join the logs of a job's shards, and return what one unsharded run would have, with the kind of job.
---@param logs (string)[]
---@return table report
---@return string kind
function merge(logs) end

---Make an empty priority queue.
---@return heap.Heap
function heap() end

---Explain a function, module or object, or search the help for a word.
---@param topic? any
function help(topic) end

---Wait for a number of seconds.
---@param seconds number
function sleep(seconds) end

---Seconds of wall time since the shell started; os.clock counts processor time.
---@return number
function clock() end

---JSON text, with keys in sorted order. json.null stands for null.
json = {}

---A value as JSON. A table with keys 1 to n, or none, is an array; any other is an object.
---@param value any
---@param options? {indent?: integer}
---@return string
function json.encode(value, options) end

---The value that a JSON text describes.
---@param text string
---@return any
function json.decode(text) end

---Tables of rows, to and from spreadsheets.
csv = {}

---Write rows of named fields to a file, under a header. Text that a spreadsheet would take for a formula gets an apostrophe in front.
---@param path string
---@param rows (table)[]
---@param options? {columns?: (string)[]}
function csv.save(path, rows, options) end

---The text that csv.save would write.
---@param rows (table)[]
---@param options? {columns?: (string)[]}
---@return string
function csv.encode(rows, options) end

---Read a file whose first line names its columns. Numbers and booleans are converted, and an empty cell is nil.
---@param path string
---@param options? {separator?: string, decimal?: string}
---@return table<string, string|number|boolean>[] rows
---@return string[] columns
function csv.load(path, options) end

---What csv.load would give for a file of this text.
---@param text string
---@param options? {separator?: string, decimal?: string}
---@return table<string, string|number|boolean>[] rows
---@return string[] columns
function csv.decode(text, options) end

---The terminal: keys, size and colour.
term = {}

---Whether a standard stream is a terminal, and not a pipe or a file.
---@param stream? "stdin"|"stdout"|"stderr"|string
---@return boolean
function term.is_terminal(stream) end

---The window's size in characters, or 80 by 24 off a terminal.
---@return integer columns
---@return integer rows
function term.size() end

---Text in a colour or style, or unchanged if standard output takes no colour.
---@param text string
---@param style "bold"|"dim"|"red"|"green"|"yellow"|"blue"|"magenta"|"cyan"|string
---@return string
function term.paint(text, style) end

---Wait for one key, without Enter. It is the character typed, or a name such as up, left, enter, tab, escape or ctrl-a; nil at the end of input and for Ctrl-D.
---@return string?
function term.read_key() end

---Command lines for scripts, as the bundled commands have them.
cli = {}

---Read the script's arguments, and return its options by name (with _ for -) and the other words. It adds --seed, --color and --help, and on wrong usage it explains and exits with status 2.
---@param options? {name?: string, usage?: string, summary?: string, epilogue?: string, options?: ({name: string, short: string?, type: ("flag"|"string"|"integer"|"number"|"size"|"output")?, value: string?, help: string?, default: any, choices: string[]?, suggest: string[]?, repeats: boolean?, kind: string?, extensions: string[]?})[], min?: integer, max?: integer, choices?: (string)[], args?: (string)[]}
---@return table<string, any> options
---@return string[] words
function cli.parse(options) end

---Say what is wrong with the command line, point to --help, and exit with status 2.
---@param message string
function cli.usage_error(message) end

---Write a warning on standard error, and carry on.
---@param message string
function cli.warn(message) end

---Call a function and return its first result. If it raises an error, return nil and the cause alone, without the line and the function's name, to show to someone who wrote no Lua.
---@param f function
---@param ... any
---@return any result
---@return string? cause
function cli.try(f, ...) end

---A finite world of cells, with a border.
---@class life.Grid
---@operator add(life.Grid): life.Grid
---@operator sub(life.Grid): life.Grid
---@operator mul(life.Grid): life.Grid
local life_grid_object = {}

---Advance by n generations. If interrupted, the world is left whole at the generation that it reports.
---@param n? integer|string
---@param options? {alpha?: number, noise?: number, seed?: integer}
---@overload fun(self, options: {alpha?: number, noise?: number, seed?: integer}): life.Grid
---@return life.Grid
function life_grid_object:step(n, options) end

---Give a copy that is n generations further on.
---@param n? integer|string
---@param options? {alpha?: number, noise?: number, seed?: integer}
---@overload fun(self, options: {alpha?: number, noise?: number, seed?: integer}): life.Grid
---@return life.Grid
function life_grid_object:after(n, options) end

---Give the number of the present generation.
---@param options? {exact?: boolean}
---@return integer|string
function life_grid_object:generation(options) end

---Count the live cells, which are those in any state but 0.
---@param options? {exact?: boolean, state?: integer|boolean|"alive"|"dead"}
---@return integer|string
function life_grid_object:population(options) end

---Give a cell's state: 0 for dead, 1 for alive, and up to 255 under a rule of more states.
---@param x integer
---@param y integer
---@return integer
function life_grid_object:state(x, y) end

---Tell whether a cell is alive, which is any state but 0.
---@param x integer
---@param y integer
---@return boolean
function life_grid_object:alive(x, y) end

---Set one cell, to any state that the rule has. The generation stays as it is.
---@param x integer
---@param y integer
---@param state integer|boolean|"alive"|"dead"
---@return life.Grid
function life_grid_object:set_state(x, y, state) end

---List the live cells in reading order. Under a rule of more than two states, each has its state.
---@return {x: integer, y: integer, state: integer?}[]
function life_grid_object:cells() end

---Give the smallest rectangle that holds the live cells, or nil if there are none.
---@return integer? x
---@return integer? y
---@return integer? width
---@return integer? height
function life_grid_object:bounds() end

---Add the live cells of anything that life.pattern takes, moved by x and y. The generation stays as it is.
---@param pattern life.Pattern|life.Grid|string|Point[]
---@param x? integer
---@param y? integer
---@return life.Grid
function life_grid_object:place(pattern, x, y) end

---Give the canonical text of the rule.
---@return string
function life_grid_object:rule() end

---Give the number of states that the rule has.
---@return integer
function life_grid_object:states() end

---Change the rule, given as B<digits>/S<digits>, in another family's notation or by name, and return to generation 0. It must have the state of every cell.
---@param rule string
---@return life.Grid
function life_grid_object:set_rule(rule) end

---Do as set_rule does and give true, or change nothing and give false and the reason.
---@param rule string
---@return boolean ok
---@return string? why
function life_grid_object:try_set_rule(rule) end

---Give the size and how the edges join, as Golly writes them after a rule ("T30+7,20"), or nil on the plane.
---@return string?
function life_grid_object:topology() end

---Give the colour in which a state is drawn, as "#rrggbb".
---@param state integer|boolean|"alive"|"dead"
---@return string
function life_grid_object:color(state) end

---Change the colour in which a state is drawn.
---@param state integer|boolean|"alive"|"dead"
---@param color string|integer[]
---@return life.Grid
function life_grid_object:set_color(state, color) end

---Draw one pixel for each cell: of the whole of a grid, or of a pattern's bounds, unless the options say otherwise.
---@param options? {x?: integer, y?: integer, width?: integer, height?: integer}
---@return life.Image
function life_grid_object:image(options) end

---Give the text that save would write to an .rle file.
---@return string
function life_grid_object:rle() end

---List the comments that came with the cells and are saved with them. As in RLE, each begins with "#N" for the name, "#O" for the discoverer or "#C".
---@return string[]
function life_grid_object:comments() end

---Replace the comments. A line that does not begin with "#N" or "#O" is saved as a plain remark.
---@param lines (string)[]
---@return life.Grid
function life_grid_object:set_comments(lines) end

---Write a file in the format of its extension: .rle, .cells, .lif, .life, .mc, .npy, .png, .svg, .gif or .html. The object does not advance.
---@param path string
---@param options? {frames?: integer, step?: integer, fps?: number, scale?: number, lines?: boolean, at?: integer, region?: integer[]|{x: integer, y: integer, width: integer, height: integer}, title?: string}
function life_grid_object:save(path, options) end

---Make an independent copy.
---@return life.Grid
function life_grid_object:clone() end

---Give the number of columns.
---@return integer
function life_grid_object:width() end

---Give the number of rows.
---@return integer
function life_grid_object:height() end

---Give the number of cells, dead or alive.
---@return integer
function life_grid_object:size() end

---Discard the cells, take a new size and return to generation 0. If either side is 0, both become 0.
---@param width integer
---@param height integer
---@param state? integer|boolean|"alive"|"dead"
---@return life.Grid
function life_grid_object:resize(width, height, state) end

---Give the name of the border.
---@return string
function life_grid_object:border() end

---Change what happens at the edge, and return to generation 0. The borders are immutable_as_is, forever_dead, forever_alive, warping (or torus), mirror, open, klein_bottle, cross_surface and sphere.
---@param border string
---@return life.Grid
function life_grid_object:set_border(border) end

---Give every cell one state, and return to generation 0. A ring that the border forces stays as it is.
---@param state? integer|boolean|"alive"|"dead"
---@return life.Grid
function life_grid_object:fill(state) end

---Lay a chessboard whose cell (0, 0) has the given state, and return to generation 0.
---@param first? integer|boolean|"alive"|"dead"
---@return life.Grid
function life_grid_object:fill_alternately(first) end

---Give each cell state 1 with probability p, and otherwise 0, and return to generation 0.
---@param p? number
---@param seed? integer
---@param options? {p?: number, seed?: integer}
---@overload fun(self, options: {p?: number, seed?: integer}): life.Grid
---@overload fun(self, p: number, options: {p?: number, seed?: integer}): life.Grid
---@return life.Grid
function life_grid_object:randomize(p, seed, options) end

---Clear the grid, centre anything that life.pattern takes on (cx, cy), by default the middle, and return to generation 0. What falls outside is cut off, and the grid keeps its rule.
---@param pattern life.Pattern|life.Grid|string|Point[]
---@param cx? integer
---@param cy? integer
---@return life.Grid
function life_grid_object:set_from_pattern(pattern, cx, cy) end

---Do as set_from_pattern does and give true, or change nothing and give false and the reason.
---@param pattern life.Pattern|life.Grid|string|Point[]
---@param cx? integer
---@param cy? integer
---@return boolean ok
---@return string? why
function life_grid_object:try_set_from_pattern(pattern, cx, cy) end

---Give the grid's present figures. The tendency is births minus deaths per generation, over the last 16.
---@return {rule: string, border: string, width: integer, height: integer, cells: integer, generation: integer, population: integer, alive: integer, dead: integer, alive_ratio: number, dead_ratio: number, tendency: number, tendency_ratio: number, trend: string}
function life_grid_object:statistics() end

---Describe how grids are implemented, and which vector path this machine uses.
---@return {title: string, authors: string[], comments: string[], answers: string[]}
function life_grid_object:information() end

---Run a copy until it repeats, and give the first generation of the cycle, its population, its objects and the cycle's length.
---@param options? {max?: integer}
---@return life.Fate
function life_grid_object:fate(options) end

---Give the cells that are alive in just one of two grids. Both must have the same size and rule. The result has the first one's border, and is at generation 0.
---@param other life.Grid
---@return life.Grid
function life_grid_object:xor(other) end

---Count how often each cell is alive in n generations, from the present one on. The world does not advance.
---@param n integer
---@return life.Heatmap
function life_grid_object:heatmap(n) end

---Live cells on the endless plane.
---@class life.Pattern
---@operator add(life.Pattern): life.Pattern
---@operator sub(life.Pattern): life.Pattern
---@operator mul(life.Pattern): life.Pattern
local life_pattern_object = {}

---Advance by n generations. If interrupted, the world is left whole at the generation that it reports.
---@param n? integer|string
---@return life.Pattern
function life_pattern_object:step(n) end

---Give a copy that is n generations further on.
---@param n? integer|string
---@return life.Pattern
function life_pattern_object:after(n) end

---Give the number of the present generation.
---@param options? {exact?: boolean}
---@return integer|string
function life_pattern_object:generation(options) end

---Count the live cells, which are those in any state but 0.
---@param options? {exact?: boolean, state?: integer|boolean|"alive"|"dead"}
---@return integer|string
function life_pattern_object:population(options) end

---Give a cell's state: 0 for dead, 1 for alive, and up to 255 under a rule of more states.
---@param x integer
---@param y integer
---@return integer
function life_pattern_object:state(x, y) end

---Tell whether a cell is alive, which is any state but 0.
---@param x integer
---@param y integer
---@return boolean
function life_pattern_object:alive(x, y) end

---Set one cell, to any state that the rule has. The generation stays as it is.
---@param x integer
---@param y integer
---@param state integer|boolean|"alive"|"dead"
---@return life.Pattern
function life_pattern_object:set_state(x, y, state) end

---List the live cells in reading order. Under a rule of more than two states, each has its state.
---@return {x: integer, y: integer, state: integer?}[]
function life_pattern_object:cells() end

---Give the smallest rectangle that holds the live cells, or nil if there are none.
---@return integer? x
---@return integer? y
---@return integer? width
---@return integer? height
function life_pattern_object:bounds() end

---Add the live cells of anything that life.pattern takes, moved by x and y. The generation stays as it is.
---@param pattern life.Pattern|life.Grid|string|Point[]
---@param x? integer
---@param y? integer
---@return life.Pattern
function life_pattern_object:place(pattern, x, y) end

---Give the canonical text of the rule.
---@return string
function life_pattern_object:rule() end

---Give the number of states that the rule has.
---@return integer
function life_pattern_object:states() end

---Change the rule, given as B<digits>/S<digits>, in another family's notation or by name, and return to generation 0. It must have the state of every cell.
---@param rule string
---@return life.Pattern
function life_pattern_object:set_rule(rule) end

---Do as set_rule does and give true, or change nothing and give false and the reason.
---@param rule string
---@return boolean ok
---@return string? why
function life_pattern_object:try_set_rule(rule) end

---Give the size and how the edges join, as Golly writes them after a rule ("T30+7,20"), or nil on the plane.
---@return string?
function life_pattern_object:topology() end

---Give the colour in which a state is drawn, as "#rrggbb".
---@param state integer|boolean|"alive"|"dead"
---@return string
function life_pattern_object:color(state) end

---Change the colour in which a state is drawn.
---@param state integer|boolean|"alive"|"dead"
---@param color string|integer[]
---@return life.Pattern
function life_pattern_object:set_color(state, color) end

---Draw one pixel for each cell: of the whole of a grid, or of a pattern's bounds, unless the options say otherwise.
---@param options? {x?: integer, y?: integer, width?: integer, height?: integer}
---@return life.Image
function life_pattern_object:image(options) end

---Give the text that save would write to an .rle file.
---@return string
function life_pattern_object:rle() end

---List the comments that came with the cells and are saved with them. As in RLE, each begins with "#N" for the name, "#O" for the discoverer or "#C".
---@return string[]
function life_pattern_object:comments() end

---Replace the comments. A line that does not begin with "#N" or "#O" is saved as a plain remark.
---@param lines (string)[]
---@return life.Pattern
function life_pattern_object:set_comments(lines) end

---Write a file in the format of its extension: .rle, .cells, .lif, .life, .mc, .npy, .png, .svg, .gif or .html. The object does not advance.
---@param path string
---@param options? {frames?: integer, step?: integer, fps?: number, scale?: number, lines?: boolean, at?: integer, region?: integer[]|{x: integer, y: integer, width: integer, height: integer}, title?: string}
function life_pattern_object:save(path, options) end

---Make an independent copy.
---@return life.Pattern
function life_pattern_object:clone() end

---Give a copy that is dx to the right and dy down.
---@param dx integer
---@param dy integer
---@return life.Pattern
function life_pattern_object:moved(dx, dy) end

---Give a copy turned clockwise by a multiple of 90 degrees, with the top left corner of its bounds where it was.
---@param degrees integer
---@return life.Pattern
function life_pattern_object:rotated(degrees) end

---Give a mirror image within the same bounds: "x" swaps left and right, "y" top and bottom.
---@param axis "x"|"y"|string
---@return life.Pattern
function life_pattern_object:flipped(axis) end

---Give a copy that is the same for any position, and for all the orientations that the rule cannot tell apart.
---@return life.Pattern
function life_pattern_object:canonical() end

---Give the pattern's present figures. An empty pattern has no bounds, and a figure too large for a Lua number is left out.
---@return {rule: string, generation: integer, population: integer, alive: integer, bounds: {x: integer, y: integer, width: integer, height: integer}?, exact: {generation: string, population: string}}
function life_pattern_object:statistics() end

---Say whether the pattern is a still life, an oscillator or a spaceship, with its period, how far it moves in one, its apgcode and its common name.
---@param options? {max?: integer}
---@return life.Identity
function life_pattern_object:identify(options) end

---Give identify's facts and more: mod, heat, volatility, rotor and stator, symmetry and the range of rules; or for a gun, a puffer or a rake, what it emits.
---@param options? {max?: integer}
---@return life.Analysis
function life_pattern_object:analyze(options) end

---Cut the pattern into its objects, as a census does, and list them in reading order. What is not periodic has the kind "unknown".
---@param options? {max?: integer}
---@return {pattern: life.Pattern, apgcode: string?, name: string?, kind: string, period: integer?, x: integer, y: integer, dx: integer?, dy: integer?, lane: integer?, timing: integer?}[]
function life_pattern_object:objects(options) end

---Give a copy with every object taken back n generations. It is an error if that does not run forward to this pattern.
---@param n integer
---@param options? {max?: integer}
---@return life.Pattern
function life_pattern_object:rewound(n, options) end

---Run a copy until only periodic objects and escaping ships are left, and give that generation, its population and its objects.
---@param options? {max?: integer}
---@return life.Fate
function life_pattern_object:fate(options) end

---Give the cells that are alive in just one of two patterns. Both must have the same rule, and the result is at generation 0.
---@param other life.Pattern
---@return life.Pattern
function life_pattern_object:xor(other) end

---Give the cells that lie in a rectangle, where they are.
---@param x integer
---@param y integer
---@param width integer
---@param height integer
---@return life.Pattern
function life_pattern_object:cropped(x, y, width, height) end

---Give the cells within n of a live one, counting diagonal steps too.
---@param n? integer
---@return life.Pattern
function life_pattern_object:grown(n) end

---Give a copy with the top left corner of its bounds at (0, 0).
---@return life.Pattern
function life_pattern_object:normalized() end

---Give a copy with each cell (x, y) taken to (xx*x + xy*y, yx*x + yy*y).
---@param xx integer
---@param xy integer
---@param yx integer
---@param yy integer
---@return life.Pattern
function life_pattern_object:transformed(xx, xy, yx, yy) end

---Say whether every live cell of another pattern is alive here, in the same place and state.
---@param other life.Pattern
---@return boolean
function life_pattern_object:contains(other) end

---List the distinct turns and reflections, starting with the pattern itself, all with the same top left corner.
---@return life.Pattern[]
function life_pattern_object:orientations() end

---Give a whole number under 2^53 that is the same for the same cells, wherever they stand.
---@return integer
function life_pattern_object:hash() end

---List the places where another pattern stands in this one, in reading order.
---@param what life.Pattern|life.Grid|string|Point[]
---@param options? {orientations?: boolean, phases?: boolean, margin?: integer}
---@return {pattern: life.Pattern, x: integer, y: integer}[]
function life_pattern_object:find(what, options) end

---Give a copy in which each match of what is replaced, turned as the match was. with goes where it stands beside what.
---@param what life.Pattern|life.Grid|string|Point[]
---@param with life.Pattern|life.Grid|string|Point[]
---@param options? {orientations?: boolean, phases?: boolean, margin?: integer}
---@return life.Pattern
function life_pattern_object:replaced(what, with, options) end

---Step a copy until it dies, max generations pass, or keep has not been whole for more than recover generations in a row. touched is the first generation at which keep was not whole.
---@param options? {max?: integer, keep?: life.Pattern|life.Grid|string|Point[], recover?: integer}
---@return {pattern: life.Pattern, generations: integer, reason: "died"|"max"|"lost", touched: integer?}
function life_pattern_object:run(options) end

---Search for a pattern that becomes this one in one generation. If none is found, give nil and why.
---@param options? {margin?: integer, seconds?: number}
---@return life.Pattern? parent
---@return "none"|"timeout"|nil why
function life_pattern_object:predecessor(options) end

---Count how often each cell is alive in n generations, from the present one on. The world does not advance.
---@param n integer
---@return life.Heatmap
function life_pattern_object:heatmap(n) end

---A snapshot of a grid or a pattern, one pixel to a cell.
---@class life.Image
local life_image_object = {}

---Give the width in pixels.
---@return integer
function life_image_object:width() end

---Give the height in pixels.
---@return integer
function life_image_object:height() end

---Give a pixel as the number 0xAARRGGBB. The top left one is (0, 0).
---@param x integer
---@param y integer
---@return integer
function life_image_object:pixel(x, y) end

---Write the image, pixel for pixel, to a .png or .svg file.
---@param path string
function life_image_object:save(path) end

---What a pattern is, as it stands.
---@class life.Identity
---@field kind "still life"|"oscillator"|"spaceship"|"empty"|"unknown"
---@field period integer?
---@field dx integer?
---@field dy integer?
---@field apgcode string?
---@field name string?
local life_identity_object = {}

---The facts about a pattern, as LifeWiki gives them.
---@class life.Analysis
---@field kind "still life"|"oscillator"|"spaceship"|"gun"|"puffer"|"rake"|"empty"|"unknown"
---@field period integer?
---@field dx integer?
---@field dy integer?
---@field mod integer?
---@field min_population integer?
---@field max_population integer?
---@field heat number?
---@field volatility number?
---@field strict_volatility number?
---@field apgcode string?
---@field name string?
---@field symmetry string?
---@field min_rule string?
---@field max_rule string?
---@field rotor life.Pattern?
---@field stator life.Pattern?
---@field envelope life.Pattern?
---@field emits {apgcode: string, name: string?, kind: string, period: integer, count: integer}[]?
local life_analysis_object = {}

---What becomes of a pattern or a grid.
---@class life.Fate
---@field settled boolean
---@field lifespan integer?
---@field generations integer
---@field population integer
---@field period integer?
---@field objects {apgcode: string, name: string?, kind: string, period: integer, count: integer, soup: (string|integer)?}[]
---@field strays integer?
local life_fate_object = {}

---The objects that some soups left.
---@class life.Census
---@field soups integer
---@field root string?
---@field symmetry string?
---@field seed integer?
---@field rule string
---@field explosive boolean
---@field objects {apgcode: string, name: string?, kind: string, period: integer, count: integer, soup: (string|integer)?}[]
---@field unsettled {kind: "explosive"|"growing"|"unresolved", count: integer, soup: string|integer}[]
---@field longest {soup: string|integer, lifespan: integer}[]?
local life_census_object = {}

---For each cell, the number of generations in which it was alive.
---@class life.Heatmap
local life_heatmap_object = {}

---Give the number of generations in which a cell was alive.
---@param x integer
---@param y integer
---@return integer
function life_heatmap_object:at(x, y) end

---Give the box that is drawn and saved: the whole of a grid, or the cells of a pattern that were ever alive. It is nil if there are none.
---@return {x: integer, y: integer, width: integer, height: integer}?
function life_heatmap_object:bounds() end

---Write a file in the format of its extension: .npy, .png, .svg, .gif or .html. The object does not advance.
---@param path string
---@param options? {frames?: integer, step?: integer, fps?: number, scale?: number, lines?: boolean, at?: integer, region?: integer[]|{x: integer, y: integer, width: integer, height: integer}, title?: string}
function life_heatmap_object:save(path, options) end

---A map of wall and floor, with a start and goals.
---@class maze.Maze
local maze_object = {}

---Count the columns, walls included.
---@return integer
function maze_object:width() end

---Count the rows, walls included.
---@return integer
function maze_object:height() end

---Give the width and the height.
---@return integer width
---@return integer height
function maze_object:size() end

---Number a cell in reading order, from 0: y * width + x.
---@param x integer
---@param y integer
---@return integer
function maze_object:index(x, y) end

---Tell whether a cell is a wall.
---@param x integer
---@param y integer
---@return boolean
function maze_object:wall(x, y) end

---Build a wall, or with false remove one. The start and the goals cannot be built on.
---@param x integer
---@param y integer
---@param wall? boolean
---@return maze.Maze
function maze_object:set_wall(x, y, wall) end

---Give the position of the start, or nil if there is none.
---@return integer x
---@return integer y
function maze_object:start() end

---Give the position of the goal, or nil if there is none. Of several, it is the first in reading order.
---@return integer x
---@return integer y
function maze_object:goal() end

---List the goals in reading order.
---@return Point[]
function maze_object:goals() end

---Move the start to a floor cell.
---@param x integer
---@param y integer
---@return maze.Maze
function maze_object:set_start(x, y) end

---Make a floor cell the only goal.
---@param x integer
---@param y integer
---@return maze.Maze
function maze_object:set_goal(x, y) end

---Make a floor cell one more goal. A route leads to the nearest.
---@param x integer
---@param y integer
---@return maze.Maze
function maze_object:add_goal(x, y) end

---Make an independent copy.
---@return maze.Maze
function maze_object:clone() end

---Give the maze that a picture of thin walls and wide corridors stands for, with one cell for each wall and room.
---@return maze.Maze
function maze_object:reduced() end

---Count the floor cells, dead ends, junctions, loops and separate regions, and the moves of a shortest route if there is one.
---@return {floor: integer, dead_ends: integer, junctions: integer, loops: integer, components: integer, shortest: integer?}
function maze_object:statistics() end

---Write a file in the format of its extension: .txt, .map, .png, .svg, .gif or .html. The object does not advance.
---@param path string
---@param options? {frames?: integer, step?: integer, fps?: number, scale?: number, lines?: boolean, at?: integer, region?: integer[]|{x: integer, y: integer, width: integer, height: integer}, title?: string}
function maze_object:save(path, options) end

---Tell whether a cell is floor. It is false for a wall, and off the map.
---@param x integer
---@param y integer
---@return boolean
function maze_object:passable(x, y) end

---Give the cost of entering a cell, from 1 to 9, or nil for a wall.
---@param x integer
---@param y integer
---@return integer?
function maze_object:cost(x, y) end

---Set the cost of entering a floor cell. The start and the goals always cost 1.
---@param x integer
---@param y integer
---@param cost integer
---@return maze.Maze
function maze_object:set_cost(x, y, cost) end

---List the cells that are one move from a cell, clockwise from north, each with the cost of that move.
---@param x integer
---@param y integer
---@param options? {diagonal?: boolean}
---@return {x: integer, y: integer, cost: number}[]
function maze_object:neighbors(x, y, options) end

---Give the cost of a path that runs from the start to a goal, or nil and what is wrong at which step.
---@param points any
---@param ignored? number|string
---@param options? {diagonal?: boolean, from?: Point, to?: Point}
---@overload fun(self, points: any, options: {diagonal?: boolean, from?: Point, to?: Point}): cost: number?, why: string?
---@return number? cost
---@return string? why
function maze_object:check_path(points, ignored, options) end

---Begin the record of a search of your own, to be shown and animated like those of solve.
---@return maze.Trace
function maze_object:trace() end

---Find a route from the start to the nearest goal, or give nil, the reason and, with trace, the search that failed. By default it is a cheapest route.
---@param options? {algorithm?: "bfs"|"dfs"|"dijkstra"|"astar"|"greedy"|"bidirectional"|"jps"|"dead_end_filling"|"tremaux"|string, from?: Point, to?: Point, diagonal?: boolean, trace?: boolean, heuristic?: (string|fun(x: integer, y: integer): number), weight?: number}
---@return maze.Route? route
---@return string? why
---@return maze.Trace? search
function maze_object:solve(options) end

---Walk from the start with one hand on the wall, until a goal or until the walk repeats itself. It can miss a goal that solve would find.
---@param hand? "left"|"right"|string
---@return maze.Walk
function maze_object:follow_wall(hand) end

---Find the least cost, or without costs the fewest moves, to every cell from a floor cell, by default the start.
---@param x? integer
---@param y? integer
---@return maze.Distances
function maze_object:distances(x, y) end

---Put a walker on the start, in the maze as it now is. It faces away from the edge that the start lies on, or north from inside.
---@param options? {fog?: boolean}
---@return maze.Walker
function maze_object:walker(options) end

---The way that a solver found, and how hard it looked.
---@class maze.Route
---@field length number
---@field expanded integer
---@field algorithm string
---@field path Point[]
---@field visited Point[]?
local maze_route_object = {}

---Write a file in the format of its extension: .txt, .png, .svg, .gif or .html. The object does not advance.
---@param path string
---@param options? {frames?: integer, step?: integer, fps?: number, scale?: number, lines?: boolean, at?: integer, region?: integer[]|{x: integer, y: integer, width: integer, height: integer}, title?: string}
function maze_route_object:save(path, options) end

---What came of keeping one hand on the wall.
---@class maze.Walk
---@field solved boolean
---@field length integer
---@field path Point[]
local maze_walk_object = {}

---Write a file in the format of its extension: .txt, .png, .svg, .gif or .html. The object does not advance.
---@param path string
---@param options? {frames?: integer, step?: integer, fps?: number, scale?: number, lines?: boolean, at?: integer, region?: integer[]|{x: integer, y: integer, width: integer, height: integer}, title?: string}
function maze_walk_object:save(path, options) end

---The least cost from one cell to every other.
---@class maze.Distances
local maze_distances_object = {}

---Give the distance to a cell, or nil for a wall or a cell out of reach.
---@param x integer
---@param y integer
---@return integer?
function maze_distances_object:at(x, y) end

---Give the position of a cell at the greatest distance.
---@return integer x
---@return integer y
function maze_distances_object:farthest() end

---Count the cells that have a distance.
---@return integer
function maze_distances_object:reachable() end

---Write a file in the format of its extension: .txt, .png, .svg, .gif or .html. The object does not advance.
---@param path string
---@param options? {frames?: integer, step?: integer, fps?: number, scale?: number, lines?: boolean, at?: integer, region?: integer[]|{x: integer, y: integer, width: integer, height: integer}, title?: string}
function maze_distances_object:save(path, options) end

---Someone in a maze, whom a script moves one step at a time.
---@class maze.Walker
local maze_walker_object = {}

---Move one cell ahead. Walking into a wall is an error.
---@return maze.Walker
function maze_walker_object:forward() end

---Turn on the spot.
---@param side "left"|"right"|"back"|string
---@return maze.Walker
function maze_walker_object:turn(side) end

---Tell whether there is a wall, or the edge of the map, on one side.
---@param side? "ahead"|"left"|"right"|"back"|string
---@return boolean
function maze_walker_object:blocked(side) end

---Give the cell that the walker stands on.
---@return integer x
---@return integer y
function maze_walker_object:position() end

---Give the way that the walker faces.
---@return "north"|"east"|"south"|"west"
function maze_walker_object:facing() end

---Tell whether the walker stands on a goal.
---@return boolean
function maze_walker_object:at_goal() end

---Give the cost of the moves made so far, which without costs is their number. Turns are free.
---@return integer
function maze_walker_object:length() end

---List every cell stood on, in order, from the start.
---@return Point[]
function maze_walker_object:path() end

---Make an independent walker with the same past.
---@return maze.Walker
function maze_walker_object:clone() end

---Write a file in the format of its extension: .txt, .png, .svg, .gif or .html. The object does not advance.
---@param path string
---@param options? {frames?: integer, step?: integer, fps?: number, scale?: number, lines?: boolean, at?: integer, region?: integer[]|{x: integer, y: integer, width: integer, height: integer}, title?: string}
function maze_walker_object:save(path, options) end

---The record of a search, to show and to animate.
---@class maze.Trace
local maze_trace_object = {}

---Put a cell on the frontier. The label is written on it where there is room.
---@param x integer
---@param y integer
---@param label? number|string
---@return maze.Trace
function maze_trace_object:open(x, y, label) end

---Expand a cell, which is one step of the animation. With no label it keeps the one that it had.
---@param x integer
---@param y integer
---@param label? number|string
---@return maze.Trace
function maze_trace_object:visit(x, y, label) end

---End the search with the path that it found, or with nil if it found none.
---@param points? table
---@param ... any
---@return maze.Trace
function maze_trace_object:path(points, ...) end

---Count the distinct cells visited.
---@return integer
function maze_trace_object:expanded() end

---Make an independent trace with the same past.
---@return maze.Trace
function maze_trace_object:clone() end

---Write a file in the format of its extension: .txt, .png, .svg, .gif or .html. The object does not advance.
---@param path string
---@param options? {frames?: integer, step?: integer, fps?: number, scale?: number, lines?: boolean, at?: integer, region?: integer[]|{x: integer, y: integer, width: integer, height: integer}, title?: string}
function maze_trace_object:save(path, options) end

---A duel between X and O: its board, and the moves made so far.
---@class duel.Game
local duel_game_object = {}

---The number of columns.
---@return integer
function duel_game_object:width() end

---The number of rows.
---@return integer
function duel_game_object:height() end

---The game's options with the defaults filled in, as duel.new takes them.
---@return {width: integer, height: integer, variant: string, directions: integer, max_moves: integer, wrap: boolean, keys: string, arena?: string[], starts?: {X: Point, O: Point}}
function duel_game_object:options() end

---Who moves next: "X" or "O".
---@return string
function duel_game_object:turn() end

---The legal moves, clockwise from north. A finished game has none.
---@return string[]
function duel_game_object:moves() end

---The moves made so far, X's first in each round.
---@return string[]
function duel_game_object:history() end

---Whether the game has ended.
---@return boolean
function duel_game_object:over() end

---Nil while playing. Then the winner ("X", "O" or "draw"), the reason (capture, collision, trapped, move_limit or forfeit), the number of moves, and for a forfeit why, and as stderr the end of the bot's output with any traceback.
---@return {winner: string, reason: string, moves: integer, why: string?, stderr: string?}?
function duel_game_object:result() end

---The instructions left to the bot that is choosing a move; math.huge when none is.
---@return number
function duel_game_object:budget() end

---An independent copy.
---@return duel.Game
function duel_game_object:clone() end

---The width and the height.
---@return integer width
---@return integer height
function duel_game_object:size() end

---Move the token whose turn it is; in cycles the other player then has the moves that it had when the round began. An illegal move raises an error, and changes nothing.
---@param direction "north"|"northeast"|"east"|"southeast"|"south"|"southwest"|"west"|"northwest"|string
---@return duel.Game
function duel_game_object:move(direction) end

---Move by a key: a letter of the game's layout, a digit of the number pad, or an arrow such as "up".
---@param key string
---@return duel.Game
function duel_game_object:press(key) end

---Take back the last move.
---@return duel.Game
function duel_game_object:undo() end

---The game as it would be after a move.
---@param direction "north"|"northeast"|"east"|"southeast"|"south"|"southwest"|"west"|"northwest"|string
---@return duel.Game
function duel_game_object:after(direction) end

---Where a player's token is.
---@param player "X"|"O"|string
---@return integer x
---@return integer y
function duel_game_object:position(player) end

---What a cell holds: " ", "X", "O", "#" for a wall, or "*" after a collision.
---@param x integer
---@param y integer
---@return string
function duel_game_object:cell(x, y) end

---The cells one move away from a cell that are not walls, clockwise from north.
---@param x integer
---@param y integer
---@return Point[]
function duel_game_object:neighbors(x, y) end

---How many moves a player would need to reach each cell, if the other token stayed where it is.
---@param player "X"|"O"|string
---@return duel.Distances
function duel_game_object:distances(player) end

---The player who is not on turn: "X" or "O".
---@return string
function duel_game_object:opponent() end

---A whole number under 2^46 that is the same for the same position, however it came about.
---@return integer
function duel_game_object:hash() end

---How many free cells X can reach in fewer moves than O, and how many O can.
---@return integer x
---@return integer o
function duel_game_object:territory() end

---The winner ("X", "O" or "draw") if both sides play on with safe moves, drawn from math.random. The game is unchanged.
---@return string
function duel_game_object:playout() end

---Write a file in the format of its extension: .duel, .json, .txt, .png, .svg, .gif or .html. The object does not advance.
---@param path string
---@param options? {frames?: integer, step?: integer, fps?: number, scale?: number, lines?: boolean, at?: integer, region?: integer[]|{x: integer, y: integer, width: integer, height: integer}, title?: string}
function duel_game_object:save(path, options) end

---How the game ends under perfect play: the winner, the moves still to come, and the best one now. Cycles cannot be solved.
---@return {winner: string, moves: integer, best: string?}
function duel_game_object:solve() end

---The names of the bots that played the game, or nil if none did.
---@return {X: string, O: string}?
function duel_game_object:players() end

---The game's number in the log that it came from, or nil if it came from none.
---@return integer?
function duel_game_object:number() end

---How many moves a player would need to reach each cell.
---@class duel.Distances
local duel_distances_object = {}

---The distance of a cell, or nil if it is out of reach.
---@param x integer
---@param y integer
---@return integer?
function duel_distances_object:at(x, y) end

---An external program that plays as a bot.
---@class duel.Command
local duel_command_object = {}

---The result of a match, from the first bot's side.
---@class duel.Match
---@field games integer
---@field repeats integer
---@field reused integer
---@field variant string
---@field options table
---@field seed integer
---@field a string
---@field b string
---@field wins integer
---@field losses integer
---@field draws integer
---@field forfeits integer
---@field elo number
---@field error number
---@field los number
---@field llr number?
---@field lower number?
---@field upper number?
---@field verdict string?
---@field colors {X: integer, O: integer, draw: integer}
---@field paired {counts: integer[], elo: number, error: number, los: number}
local duel_match_object = {}

---The result of a tournament: its ranking, and each pairing's score.
---@class duel.Tournament
---@field games integer
---@field repeats integer
---@field reused integer
---@field variant string
---@field options table
---@field seed integer
---@field skipped string[]?
---@field colors {X: integer, O: integer, draw: integer}
---@field standings {name: string, points: number, wins: integer, losses: integer, draws: integer, forfeits: integer, elo: number, error: number, opponent: boolean?}[]
---@field pairs {a: string, b: string, wins: integer, losses: integer, draws: integer, forfeits: integer, elo: number, error: number, los: number}[]
local duel_tournament_object = {}

---The rows and columns of a CSV of marks: the standings, and then the entries that were left out, with the reason.
---@return table[] rows
---@return string[] columns
function duel_tournament_object:marks() end

---Snapshots of anything that can be drawn, which play as one animation.
---@class film.Film
local film_object = {}

---Keep a snapshot of an object as it now stands.
---@param x userdata|table
---@param caption? string|number
---@return film.Film
function film_object:add(x, caption) end

---Write a file in the format of its extension: .png, .svg, .gif or .html. The object does not advance.
---@param path string
---@param options? {frames?: integer, step?: integer, fps?: number, scale?: number, lines?: boolean, at?: integer, region?: integer[]|{x: integer, y: integer, width: integer, height: integer}, title?: string}
function film_object:save(path, options) end

---The marks of some submissions.
---@class grade.Report
---@field submissions {name: string, points: number, cases: {name: string, passed: boolean, points: number, why: string?, traceback: string?}[]}[]
local grade_report_object = {}

---The rows and columns of a CSV of marks: each submission's name, its points in all and for each case, and why it failed any.
---@return table[] rows
---@return string[] columns
function grade_report_object:marks() end

---A priority queue. The lowest priority leaves first, and ties in order of arrival.
---@class heap.Heap
local heap_object = {}

---Add an item.
---@param item any
---@param priority number
---@return heap.Heap
function heap_object:push(item, priority) end

---Take out the item of the lowest priority, or give nil if there is none.
---@return any item
---@return number? priority
function heap_object:pop() end

---Give what pop would, and leave it in the heap.
---@return any item
---@return number? priority
function heap_object:peek() end
