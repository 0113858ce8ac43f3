local kinds, counts, seed, total = { "Scout", "Miner", "Tank", "Hauler", "Rocketeer" }, {}, 44, 0
for _ = 1, 2000000 do
    seed = seed * 16807 % 2147483647
    local kind = kinds[seed % 5 + 1]
    local name = kind .. " " .. seed % 1009
    counts[name] = (counts[name] or 0) + 1
    counts[kind] = (counts[kind] or 0) + 1
    if kind == "Tank" then total = total + #name end
end
for _ in pairs(counts) do total = total + 1 end
print(total + counts.Miner)
