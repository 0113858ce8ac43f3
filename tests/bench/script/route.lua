local SIDE = 200
local Queue = {}
Queue.__index = Queue

function Queue:add(item)
    local items = self.items
    local at = #items + 1
    while at > 1 do
        local parent = at // 2
        if items[parent] <= item then break end
        items[at] = items[parent]
        at = parent
    end
    items[at] = item
end

function Queue:take()
    local items = self.items
    local least, count = items[1], #items - 1
    local item, at = items[count + 1], 1
    items[count + 1] = nil
    while 2 * at <= count do
        local child = 2 * at
        if child < count and items[child + 1] < items[child] then child = child + 1 end
        if item <= items[child] then break end
        items[at] = items[child]
        at = child
    end
    if count > 0 then items[at] = item end
    return least
end

local steps, total = { 1, -1, SIDE, -SIDE }, 0
for pass = 0, 39 do
    local best, queue = {}, setmetatable({ items = {} }, Queue)
    for i = 1, SIDE * SIDE do best[i] = 1000000 end
    best[pass * 99 + 1] = 0
    queue:add(pass * 99)
    while #queue.items > 0 do
        local item = queue:take()
        local cell, cost = item & 65535, item >> 16
        if cost <= best[cell + 1] then
            total = total + cost
            for s = 1, #steps do
                local next = cell + steps[s]
                if next >= 0 and next < SIDE * SIDE then
                    local dearer = cost + 1 + next * 7919 % 13
                    if dearer < best[next + 1] then
                        best[next + 1] = dearer
                        queue:add(dearer << 16 | next)
                    end
                end
            end
        end
    end
end
print(total)
