-- Why the classic duel is a draw

-- X and O take turns to move one cell, in any of eight directions. To win, move
-- onto the other token.
d = duel.new(8, 8)
d

-- It looks as if X need only give chase. Let it chase a bot that merely keeps
-- out of reach.
game = duel.play("chaser", "safe", {width = 8, height = 8, seed = 3})
animate(game, {fps = 6})

-- A draw: the moves ran out. Could a cleverer X do better? There are only about
-- 8,000 positions, so the computer can work back from every capture.
d:solve().winner

-- No. To be caught you must end a move next to your opponent, and with eight
-- directions there is always somewhere else to go, even from a corner.
--
-- What if we forbid the diagonals?
straight = {width = 8, height = 8, directions = 4}
duel.new(straight):solve().winner

-- Now O wins by force, though X moves first. Watch it corner X.
animate(duel.play("perfect", "perfect", straight), {fps = 3})

-- Look at the squares. Every move changes your colour, so only one of the two
-- can ever land on the other, and the board's size says which.
for width = 4, 9 do
  local board = duel.new{width = width, height = 8, directions = 4}
  print(width .. "x8", board:solve().winner)
end

-- Either way, the result is known before the first move. To make skill matter,
-- let each token leave a wall behind it, and let both move at once.
cycles = {variant = "cycles", starts = "random", seed = 3}
animate(duel.play("search", "voronoi", cycles), {fps = 4})

-- Does the colour still decide? Let a bot play itself, from a hundred starts.
cycles.games = 200
duel.match("voronoi", "voronoi", cycles).colors

-- Not beyond chance. This is cycles, the game to write bots for in the next
-- lesson: demo("bot").
