-- Does a soup's final density depend on its first, for several rules and borders?

local options = cli.parse{
  summary = "Measure final against initial density, and save a table and a plot.",
  options = {
    {name = "size", type = "integer", default = 256, help = "the grids' side"},
    {name = "generations", type = "integer", default = 2000, help = "how long each soup runs"},
    {name = "trials", type = "integer", default = 10, help = "soups for each point"},
    {name = "out", value = "NAME", default = "density", help = "write NAME.csv and NAME.png"},
  },
}

local rows = sweep({
  rule = {"Life", "HighLife", "2x2"},
  border = {"warping", "forever_dead"},
  initial = {from = 0.05, to = 0.95, step = 0.05},
  trial = {from = 1, to = options.trials},
}, function(p)
  local g = life.new(options.size, options.size, {rule = p.rule, border = p.border})
  return {final = g:randomize(p.initial):step(options.generations):statistics().alive_ratio}
end)

local summary = summarize(rows, {by = {"rule", "border", "initial"}, value = "final"})
csv.save(options.out .. ".csv", summary)

local chart = {x = "initial", y = "mean", error = "error", by = {"rule", "border"}, x_label = "initial density", y_label = "final density"}
plot(summary, chart)
chart.file = options.out .. ".png"
plot(summary, chart)
