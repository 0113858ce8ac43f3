local recent, total = {}, 0
for i = 0, 2999999 do
    recent[i * 7919] = i
    local old = recent[(i - 5000) * 7919]
    if old then recent[(i - 5000) * 7919] = nil; total = total + (old & 3) end
    if i % 5000 == 0 then
        for _, value in pairs(recent) do total = total + (value & 1) end
    end
end
for i = 0, 399999 do
    local stock = {}
    stock.metal = i
    stock.ore = 2
    stock.energy = 3
    total = total + stock.ore + (stock.fuel or 1)
end
print(total)
