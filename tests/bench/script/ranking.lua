local sites, seed, total = {}, 44, 0
for i = 0, 299 do sites[i + 1] = { id = i, ore = 0 } end
local function poorer(a, b) return a.ore < b.ore end
for _ = 1, 6000 do
    for i = 1, #sites do
        seed = seed * 16807 % 2147483647
        sites[i].ore = seed
    end
    local rich, ids, best = {}, {}, sites[1]
    for i = 1, #sites do
        local site = sites[i]
        if site.ore % 3 ~= 0 then rich[#rich + 1] = site end
        if site.ore > best.ore then best = site end
    end
    table.sort(rich, poorer)
    for i = 1, #rich do ids[i] = rich[i].id end
    total = total + ids[1] + best.id
end
print(total)
