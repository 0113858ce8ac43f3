local SIDE = 120

local function filled(scale)
    local rows = {}
    for i = 0, SIDE - 1 do
        local row = {}
        for j = 0, SIDE - 1 do row[j + 1] = (i * scale + j) % 17 / 4 end
        rows[i + 1] = row
    end
    return rows
end

local a, b, product = filled(3), filled(5), filled(0)
for _ = 1, 30 do
    for i = 1, SIDE do
        local row = a[i]
        for j = 1, SIDE do
            local sum = 0.0
            for k = 1, SIDE do sum = sum + row[k] * b[k][j] end
            product[i][j] = product[i][j] + sum
        end
    end
end
print(math.floor(product[6][8] + product[101][4]))
