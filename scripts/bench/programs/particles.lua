-- Objects: moves particles with methods, and replaces some as it goes.
local Particle = {}
Particle.__index = Particle
function Particle.new(i) return setmetatable({x = i % 97, y = i % 89, dx = i % 7 - 3, dy = i % 5 - 2}, Particle) end
function Particle:move() self.x, self.y = self.x + self.dx, self.y + self.dy end
function Particle:outside() return self.x < 0 or self.y < 0 or self.x > 100 or self.y > 100 end
local swarm, made = {}, 1000
for i = 1, made do swarm[i] = Particle.new(i) end
for _ = 1, 1000 do
  for i, particle in ipairs(swarm) do
    particle:move()
    if particle:outside() then
      made = made + 1
      swarm[i] = Particle.new(made)
    end
  end
end
print(made)
