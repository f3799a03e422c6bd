-- Calls: counts the ways to place queens, by recursion.
local size, columns = 9, {}
local function safe(row, column)
  for above = 1, row - 1 do
    local other = columns[above]
    if other == column or math.abs(other - column) == row - above then return false end
  end
  return true
end
local function place(row)
  if row > size then return 1 end
  local ways = 0
  for column = 1, size do
    if safe(row, column) then
      columns[row] = column
      ways = ways + place(row + 1)
    end
  end
  return ways
end
local function tak(x, y, z)
  if y >= x then return z end
  return tak(tak(x - 1, y, z), tak(y - 1, z, x), tak(z - 1, x, y))
end
print(place(1), place(1), tak(24, 16, 8))
