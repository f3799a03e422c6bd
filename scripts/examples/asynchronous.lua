-- If only a share alpha of the cells is updated in each generation, Life stops settling (Fatès, 2010).

local options = cli.parse{
  summary = "Measure the density that asynchronous Life ends with, and plot it against alpha.",
  options = {
    {name = "size", type = "integer", default = 256, help = "the torus's side"},
    {name = "generations", type = "integer", default = 10000, help = "how long each soup runs"},
    {name = "trials", type = "integer", default = 5, help = "soups for each point"},
    {name = "out", type = "output", default = "asynchronous.png", extensions = {".png", ".svg"}, help = "the plot's file"},
  },
}

local rows = sweep({alpha = {from = 192 / 256, to = 1, step = 2 / 256}, trial = {from = 1, to = options.trials}}, function(p)
  local torus = life.new(options.size, options.size, {border = "warping"}):randomize()
  return {density = torus:step(options.generations, {alpha = p.alpha}):statistics().alive_ratio}
end)

local summary = summarize(rows, {by = "alpha", value = "density"})
local chart = {x = "alpha", y = "mean", error = "error", y_label = "final density", title = "Asynchronous Life"}
plot(summary, chart)
chart.file = options.out
plot(summary, chart)
