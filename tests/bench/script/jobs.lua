local Job, Urgent = {}, {}
Job.__index, Urgent.__index = Job, Urgent
function Job:worth() return self.size end
function Urgent:worth() return 2 * self.size end
local queue, total = {}, 0
for i = 0, 1999999 do
    queue[#queue + 1] = i % 3 == 0 and setmetatable({ size = i % 100 }, Urgent) or setmetatable({ size = i % 50 }, Job)
    if #queue > 20 then total = total + table.remove(queue, 1):worth() end
    if i % 10 == 0 then
        local large, best = {}, nil
        for _, job in ipairs(queue) do if job.size > 10 then large[#large + 1] = job end end
        for _, job in ipairs(large) do
            local worth = job:worth()
            if not best or worth > best then best = worth end
        end
        total = total + (best or 0)
    end
end
print(total)
