---@meta
-- The C half of the module, described for editors. This file is never run.

---@alias rdt.Name string|number
---@alias rdt.ByState table<rdt.Name, number>
---@alias rdt.ByAction table<rdt.Name, number>
---@alias rdt.Values rdt.ByState|rdt.Solution
---@alias rdt.Choice rdt.Name|rdt.ByAction
---@alias rdt.Policy rdt.Solution|string|table<rdt.Name, rdt.Choice>|fun(state: any): rdt.Choice

---@class rdt.Transition
---@field next_state rdt.Name
---@field probability number
---@field reward number

---@class rdt.Model
---@field states rdt.Name[]
---@field state_count integer
---@field row_count integer
---@field transition_count integer
---@field start rdt.ByState
---@field labels table<rdt.Name, rdt.Name[]>
---@field set_label fun(self: rdt.Model, label: rdt.Name, states: rdt.Name[])
---@field actions fun(self: rdt.Model, state: rdt.Name): rdt.Name[]
---@field row fun(self: rdt.Model, state: rdt.Name, action: rdt.Name): rdt.Transition[]
---@field probability fun(self: rdt.Model, state: rdt.Name, action: rdt.Name, to: rdt.Name): number
---@field set_start fun(self: rdt.Model, start: rdt.Name|rdt.ByState)
---@field save fun(self: rdt.Model, path: string, writing?: { format?: string, drop?: string })

---@class rdt.Log
---@field step_count integer
---@field steps { episode: integer, state: rdt.Name, action: rdt.Name, reward: number, next_state: rdt.Name }[]
---@field save fun(self: rdt.Log, path: string)

---@class rdt.Assessment
---@field values number[] one for each model
---@field mean number
---@field promised? number
---@field missed? number the share of the values that is worse than the promise
---@field cvar number
---@field value_at_risk number
---@field worst number
---@field lower_quartile number
---@field median number
---@field upper_quartile number
---@field best number
---@field error_bound number

---@class rdt.Set
---@field name string

---@class rdt.Solution
---@field initial_value number
---@field error_bound number
---@field values rdt.ByState
---@field policy table<rdt.Name, rdt.ByAction>
---@field actions table<rdt.Name, rdt.Name>
---@field q table<rdt.Name, rdt.ByAction>
---@field nature rdt.Model
---@field model rdt.Model
---@field status string
---@field certified boolean
---@field reason string
---@field iterations integer
---@field seconds number
---@field trace rdt.Table
---@field gain number
---@field gains rdt.ByState
---@field occupancy table<rdt.Name, rdt.ByAction>
---@field stationary rdt.ByState
---@field improve fun(self: rdt.Solution): table<rdt.Name, rdt.ByAction>, integer
---@field policy_at fun(self: rdt.Solution, step: integer): table<rdt.Name, rdt.ByAction>
---@field actions_at fun(self: rdt.Solution, step: integer): table<rdt.Name, rdt.Name>

---@class rdt.Step
---@field iteration integer
---@field residual number
---@field lower number
---@field upper number
---@field error_bound number
---@field policy_changes integer
---@field seconds number
---@field values rdt.ByState for the call only, like the next two
---@field policy table<rdt.Name, rdt.ByAction>
---@field actions table<rdt.Name, rdt.Name>

---@alias rdt.GainCertificate rdt.Solution|{ policy: rdt.Policy, gain: number, bias: rdt.Values }
---@alias rdt.GainCheck { state: rdt.Name, slack: number, span: number }
---@alias rdt.GainHolds fun(model: rdt.Model, of: rdt.GainCertificate, options?: table): boolean, rdt.GainCheck

---@class rdt.Operator
---@field backup fun(self: rdt.Operator, state: rdt.Name, values: rdt.ByState): number, rdt.ByAction

---The options of `redoubt solve`, with underscores for dashes, and these.
---@class rdt.SolverOptions
---@field set? rdt.Set|string
---@field accept_uncertified? boolean
---@field start_values? rdt.Values for solve and evaluate
---@field target? rdt.Name|rdt.Name[]
---@field avoid? rdt.Name|rdt.Name[]
---@field start_policy? rdt.Policy for solve
---@field terminal_values? rdt.Values
---@field on_iteration? fun(step: rdt.Step): boolean?
---@field policy? rdt.Policy for backup
---@field [string] any

---@alias rdt.StopKind "failed"|"usage"|"uncertified"|"help"|"paused"

---@class rdt.Stop
---@field kind rdt.StopKind
---@field message string

---@class rdt.Worker

---@class rdt.Core
---@field version string
---@field solve fun(model: rdt.Model, options: rdt.SolverOptions): rdt.Solution
---@field evaluate fun(model: rdt.Model, policy: rdt.Policy, options: rdt.SolverOptions): rdt.Solution
---@field backup fun(model: rdt.Model, values: rdt.Values, options: rdt.SolverOptions): rdt.Solution
---@field operator fun(model: rdt.Model, options: rdt.SolverOptions): rdt.Operator
---@field read_model fun(path: string, reading: table): rdt.Model
---@field simulate fun(model: rdt.Model, policy?: rdt.Policy, settings: table): rdt.Log
---@field estimate fun(log: any, settings: table, outline?: rdt.Model, declares_support: boolean): rdt.Model
---@field assess fun(model: rdt.Model, policy: rdt.Policy, set: any, options: table, trial: table): rdt.Assessment
---@field gain_holds rdt.GainHolds
---@field build_model fun(fill: function, columns: string[], states: rdt.Name[], normalize?: boolean): rdt.Model
---@field spread_transition fun(transition: any, positions: table<string, integer>, count: integer): ...
---@field normal_tail fun(x: number): number the chance that a standard normal exceeds x
---@field uniform_stream fun(seed: integer): fun(): number
---@field load_set fun(specification: string): rdt.Set
---@field define_set fun(definition: rdt.SetDefinition): rdt.Set
---@field check_set fun(set: rdt.Set|string, twin: rdt.Set|string|nil, seed: integer): boolean, string
---@field set_ball fun(set: rdt.Set, ball: rdt.Set) uses the ball up
---@field set_parameter fun(set: rdt.Set, name: string, value: any)
---@field protect fun(body: function): rdt.Stop? runs the script, and watches for Ctrl-C
---@field fail fun(message: string): any raises it at the script's line, and never returns
---@field fail_type fun(value: any, what: string, expected: string)
---@field stop fun(kind: rdt.StopKind, message: string): any raises it as it is, and never returns
---@field unknown fun(kind: string, word: any, names: string[]): string a message with the nearest
---@field number_text fun(number: number): string
---@field write_text fun(path: string, text: string)
---@field write_csv fun(path: string, columns: string[], rows: table[])
---@field draw fun(script: string, format: string): string?, string? the figure, or that gnuplot is missing
---@field read_csv fun(path: string, take_header: function, take_record: function)
---@field make_folder fun(path: string)
---@field list_folder fun(path: string): string[] none if it is absent; none that begin with a dot
---@field real_path fun(path: string): string?
---@field library_folder string where the plugins are installed
---@field built_folder string where libtool puts what it builds
---@field draw_seed fun(): integer 64 bits of math.random, even if a script has replaced it
---@field hash fun(bytes: string): string 16 bytes
---@field hash_file fun(path: string): string hexadecimal, "absent" or "stream"
---@field watch_inputs fun(wanted: boolean): boolean whether it was watching
---@field next_opened fun(): string?, string, string a kind, a name and a file's hash
---@field plugin_path fun(name: string): string?
---@field has_read_stdin fun(): boolean
---@field journal_heading string
---@field create_journal fun(path: string): userdata
---@field append_record fun(journal: userdata, record: string)
---@field close_journal fun(journal: userdata)
---@field split_journal fun(bytes: string): string[] the records up to the first damaged one
---@field most_workers integer
---@field cores fun(): integer
---@field share_cores fun(processes: integer)
---@field start_worker fun(): rdt.Worker? forks; nil in the worker
---@field tell fun(worker: rdt.Worker?, message: string) nil is a worker's parent
---@field listen fun(worker: rdt.Worker?): string? nil if the other side has ended
---@field wait_for fun(workers: rdt.Worker[], count: integer, seconds: number): integer? one to listen to
---@field end_worker fun(worker: rdt.Worker, by_force?: boolean): string how it ended
---@field flush_all fun() every open file
---@field leave fun(): any ends a worker, and never returns
---@field new_counters fun(): userdata that later workers share
---@field count fun(counters: userdata, which: integer, step: integer): integer the new count
---@field seconds fun(): number
---@field on_terminal fun(): boolean whether standard error is
---@field begin_folder fun(folder: string): string
---@field finish_folder fun(folder: string, draft: string, manifest: string, succeeded: boolean): string?, string?
local core = {}

return core
