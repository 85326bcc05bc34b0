-- What the groups share: the clocks, the tables of results, and running other programs. Work on one
-- thread is timed by the processor's clock, and other work by the wall's.
local rdt = require "redoubt"
local families = require "families"

---@class Timing
---@field seconds number
---@field sweeps? integer
---@field status? string of a solve
---@field peak? number bytes of memory

---@class Subject
---@field name string
---@field transitions integer
---@field model? rdt.Model
---@field discount? number

local bench = {
  options = {}, ---@type table<string, any>
  group = "",
  times = rdt.table {
    name = "times",
    columns = {
      "group", "model", "transitions", "case", "seconds", "sweeps", "status", "limit", "limit_seconds", "multiple",
    },
  },
  memory = rdt.table { name = "memory", columns = { "model", "case", "megabytes", "bytes a transition" } },
}

---@param usual integer
---@return integer
function bench.scaled(usual)
  return math.max(math.floor(usual * bench.options.scale), 2)
end

---@param name string
---@return boolean
function bench.wants_model(name)
  return name:find(bench.options.models) ~= nil
end

---Builds, one at a time, those of the named families that the options pick.
---@param names string[]
---@param scale? number on top of the option's
---@return fun(): Subject?
function bench.subjects(names, scale)
  local i = 0
  return function()
    repeat i = i + 1 until not names[i] or bench.wants_model(names[i])
    if names[i] then
      collectgarbage()
      local model, discount = families.build(names[i], bench.options.scale * (scale or 1))
      return { name = names[i], model = model, discount = discount, transitions = model.transition_count }
    end
  end
end

---Repeats the work while patience lasts.
---@param work fun(): any
---@param clock? fun(): number
---@return Timing least
---@return any result of the last run
function bench.time(work, clock)
  clock = clock or os.clock
  local least, deadline = math.huge, rdt.seconds() + bench.options.patience
  local result
  repeat
    collectgarbage()
    local began = clock()
    result = work()
    least = math.min(least, clock() - began)
  until rdt.seconds() >= deadline
  return { seconds = least }, result
end

---The time of one among many calls, for work that is too short for the clock.
---@param usual integer calls
---@param work function
---@return Timing
function bench.time_each(usual, work)
  local calls = bench.scaled(usual)
  local all = bench.time(function()
    for _ = 1, calls do
      work()
    end
  end)
  return { seconds = all.seconds / calls }
end

---@param ... table
---@return table merged in which later keys win
function bench.merge(...)
  local merged = {}
  for _, part in ipairs { ... } do
    for key, value in pairs(part) do
      merged[key] = value
    end
  end
  return merged
end

---@param subject Subject
---@param options? table on top of one thread, the family's discount and the limit on time
---@param policy? rdt.Solution to evaluate
---@return Timing
---@return rdt.Solution
function bench.solve(subject, options, policy)
  options = bench.merge({
    threads = 1, max_seconds = bench.options.max_seconds, accept_uncertified = true,
    discount = not (options and options.objective) and subject.discount or nil,
  }, options or {})
  local timing, solution = bench.time(function()
    return policy and rdt.evaluate(subject.model, policy, options) or rdt.solve(subject.model, options)
  end, options.threads ~= 1 and rdt.seconds or nil)
  timing.sweeps, timing.status = solution.iterations, solution.status
  return timing, solution
end

---@param subject Subject
---@param case string
---@param timing Timing
---@param limit? string
---@param limit_seconds? number
function bench.record(subject, case, timing, limit, limit_seconds)
  local multiple = limit_seconds and timing.seconds / math.max(limit_seconds, 1e-9)
  bench.times:add {
    group = bench.group, model = subject.name, transitions = subject.transitions, case = case,
    seconds = timing.seconds, sweeps = timing.sweeps, status = timing.status,
    limit = limit, limit_seconds = limit_seconds, multiple = multiple,
  }
  if timing.peak then
    bench.memory:add {
      model = subject.name, case = case, megabytes = timing.peak / 1e6,
      ["bytes a transition"] = subject.transitions > 0 and timing.peak / subject.transitions or nil,
    }
  end
  io.stderr:write(("%s, %s, %s: %.3g s\n"):format(bench.group, subject.name, case, timing.seconds))
end

---Gives a function that times and records a case against this limit, if the options pick the case.
---@param subject Subject
---@param limit string
---@param limit_seconds number
---@return fun(case: string, measure: (fun(...): Timing), ...: any)
function bench.against(subject, limit, limit_seconds)
  return function(case, measure, ...)
    if case:find(bench.options.cases) then
      bench.record(subject, case, measure(...), limit, limit_seconds)
    end
  end
end

---Records a case that is the limit of others.
---@param subject Subject
---@param case string
---@param timing Timing
---@return fun(case: string, measure: (fun(...): Timing), ...: any) against it
function bench.baseline(subject, case, timing)
  bench.record(subject, case, timing)
  return bench.against(subject, case, timing.seconds)
end

---@param field string of /proc/self/status
---@return integer
function bench.status(field)
  local file <close> = assert(io.open "/proc/self/status")
  return math.tointeger(file:read "a":match("\n" .. field .. ":%s*(%d+)")) or 0
end

---Adds to a timing the most memory that this process held meanwhile.
---@param measure fun(...): Timing
---@param ... any
---@return Timing
function bench.with_peak(measure, ...)
  collectgarbage()
  assert(io.open("/proc/self/clear_refs", "w")):write "5":close()
  local timing = measure(...)
  timing.peak = 1024 * bench.status "VmHWM"
  return timing
end

---@param ... string|number
---@return string command for the shell, in which each word stays as it is
function bench.command(...)
  local words = {}
  for i, word in ipairs { ... } do
    words[i] = "'" .. tostring(word):gsub("'", [['\'']]) .. "'"
  end
  return table.concat(words, " ")
end

---@param command string
---@return string output
local function output_of(command)
  local pipe = assert(io.popen(command))
  local output = pipe:read "a"
  assert(pipe:close(), "this command failed: " .. command)
  return output
end

bench.redoubt = output_of(bench.command("readlink", ("/proc/%d/exe"):format(bench.status "Pid"))):sub(1, -2)

---Times a whole process, from its start to its exit.
---@param ... string|number
---@return Timing
function bench.process(...)
  local command = bench.command(...) .. " >/dev/null"
  return (bench.time(function() output_of(command) end, rdt.seconds))
end

---Runs library.c, which `make` leaves beside redoubt.
---@param ... string|number
---@return Timing ... one for each line that it prints
function bench.library(...)
  local timings = {}
  for line in output_of(bench.command(bench.redoubt .. "-benchmark", bench.options.patience, ...)):gmatch "[^\n]+" do
    local timing = {}
    for key, value in line:gmatch "(%w+)=(%S+)" do
      timing[key] = tonumber(value) or value
    end
    timings[#timings + 1] = timing
  end
  return table.unpack(timings)
end

---A folder for large files, which goes when its variable does.
---@return { path: string }
function bench.scratch()
  return setmetatable({ path = output_of "mktemp -d":sub(1, -2) .. "/" }, {
    __close = function(folder) output_of(bench.command("rm", "-r", folder.path)) end,
  })
end

return bench
