-- rdt.sets.NAME { ... }, for any plugin.
local core = require "redoubt.core"
local expect = require "redoubt.expect"

---@class rdt.Recipe
---@field specification string
---@field parameters table<string, any>

-- A set owns its ball, so a set that is given as a ball is made anew from its recipe.
local recipes = setmetatable({}, { __mode = "k" }) ---@type table<rdt.Set, rdt.Recipe>

---@param recipe rdt.Recipe
---@return rdt.Set
local function build(recipe)
  local set, ball = core.load_set(recipe.specification), recipe.parameters.ball
  if type(ball) == "string" then
    core.set_ball(set, core.load_set(ball))
  elseif ball ~= nil then
    core.set_ball(set, build(recipes[ball] or core.fail_type(ball, "ball", "a set or its name")))
  end
  for _, name in ipairs(expect.keys(recipe.parameters)) do
    if name ~= "ball" then
      core.set_parameter(set, name, recipe.parameters[name])
    end
  end
  recipes[set] = recipe
  return set
end

---@type table<string, fun(parameters?: table<string, any>): rdt.Set>
local sets = setmetatable({}, {
  __index = function(_, specification)
    expect.value(specification, "string", "a set's name")
    return function(given)
      expect.value(given, "table?", "a set's parameters")
      local parameters = {}
      for name, value in pairs(given or {}) do
        if type(name) ~= "string" then
          expect.fail "a set's parameters need names, as in { radius = 0.1 }"
        end
        parameters[name] = value
      end
      return build { specification = specification, parameters = parameters }
    end
  end,
})

return sets
