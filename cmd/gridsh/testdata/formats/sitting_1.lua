random_state("910a2dec89025cc1beeb8da1658eec67f893a2eefb32555e71c18690ee42c90b")
roll = math.random(1e6)
soup = life.new(8, 8):randomize()
