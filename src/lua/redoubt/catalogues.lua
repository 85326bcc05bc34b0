---@meta
-- The names in rdt.domains and rdt.sets, described for editors. This file is never run.

---@class rdt.Domains
---@field access_control fun(parameters?: rdt.AccessControl): rdt.Model, rdt.Plane
---@field car_rental fun(parameters?: rdt.CarRental): rdt.Model, rdt.Plane
---@field forest fun(parameters?: rdt.Forest): rdt.Model
---@field gambler fun(parameters?: rdt.Gambler): rdt.Model
---@field garnet fun(parameters?: rdt.Garnet): rdt.Model
---@field gridworld fun(parameters?: rdt.Gridworld): rdt.Model, rdt.Plane
---@field inventory fun(parameters?: rdt.Inventory): rdt.Model
---@field machine_replacement fun(parameters?: rdt.MachineReplacement): rdt.Model
---@field recycling_robot fun(parameters?: rdt.RecyclingRobot): rdt.Model
---@field river_swim fun(parameters?: rdt.RiverSwim): rdt.Model
---@field [string] fun(parameters?: table): rdt.Model, rdt.Plane

---A number, a CSV table's path, or a function of the names.
---@alias rdt.Amount number|string|function
---@alias rdt.Ball fun(parameters?: { radius?: rdt.Amount }): rdt.Set

---@class rdt.Places
---@field radius? rdt.Amount
---@field distance? rdt.Amount
---@field x? rdt.Amount
---@field y? rdt.Amount
---@field z? rdt.Amount

---@class rdt.Sets
---@field burg rdt.Ball
---@field chi2 rdt.Ball
---@field contamination rdt.Ball
---@field cvar fun(parameters?: { level?: rdt.Amount }): rdt.Set
---@field interval fun(parameters?: { radius?: rdt.Amount, lower?: rdt.Amount, upper?: rdt.Amount }): rdt.Set
---@field kl rdt.Ball
---@field l1 fun(parameters?: { radius?: rdt.Amount, weight?: rdt.Amount }): rdt.Set
---@field l2 fun(parameters?: { radius?: rdt.Amount, squared?: boolean|number }): rdt.Set
---@field scenarios fun(parameters?: { level?: rdt.Amount, prior?: rdt.Amount }): rdt.Set
---@field srect fun(parameters?: { radius?: rdt.Amount, ball?: any }): rdt.Set
---@field wasserstein fun(parameters?: rdt.Places): rdt.Set
---@field [string] fun(parameters?: table<string, any>): rdt.Set a plugin's name or path, or a set of the script's
