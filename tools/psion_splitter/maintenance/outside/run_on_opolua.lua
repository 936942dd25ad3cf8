-- Run a compiled OPL module (.opo or .app) headless on OpoLua's runtime.
--
--   OPOLUA=/path/to/opolua lua5.4 run_on_opolua.lua [--count] HOSTDIR 'C:\path\prog.opo' [PROC...]
--
-- HOSTDIR is drive C: (names match in any case, as on a Psion). Each PROC takes no
-- arguments; the default is the module's first. Only PRINT goes to stdout, as cp1252
-- bytes; the runtime's own chatter and errors go to stderr. --count reports opcodes run.
-- Drawing is a no-op; timers, PAUSE and waiting for input are errors.
-- Exit status: 0 finished or STOP, 1 OPL or runtime error, 2 bad usage.
local io, os, arg = io, os, arg -- loading the runtime removes some globals

local count = arg[1] == "--count" and table.remove(arg, 1)
local peer, root, program = os.getenv("OPOLUA"), arg[1], arg[2]
if not (peer and root and program) then
    io.stderr:write("usage: OPOLUA=dir lua5.4 run_on_opolua.lua [--count] HOSTDIR 'C:\\prog.opo' [PROC...]\n")
    os.exit(2)
end

package.path = peer .. "/core/src/?.lua"
require("init")
doprint = function(text) io.stderr:write(text) end
_G.io, _G.os = io, os
local host = require("defaultiohandler")

local function realName(dir, name)
    local listing = io.popen("ls -1A -- '" .. dir:gsub("'", "'\\''") .. "' 2>/dev/null")
    local found = name
    for entry in listing:lines() do
        if entry:lower() == name:lower() then found = entry end
    end
    listing:close()
    return found
end

local fsop = host.fsop
host.fsmap("C:\\", root .. "/")
host.fsop = function(op, path, ...)
    if op == "disks" then return fsop(op, path, ...) end
    if path:sub(1, 3):upper() ~= "C:\\" then -- no other drives; Z:'s Toolbar.opo is built in
        if op == "read" or op == "stat" or op == "dir" then return nil, KErrNotExists end
        return KErrNotExists
    end
    local dir, parts = root, {}
    for name in path:sub(4):gmatch("[^\\]+") do
        parts[#parts + 1] = realName(dir, name)
        dir = dir .. "/" .. parts[#parts]
    end
    return fsop(op, "C:\\" .. table.concat(parts, "\\"), ...)
end
host.getch = function() error("the program waited for a key, and there is no keyboard") end
host.iohPrint = function(text) io.stdout:write((text:gsub(textReplacementsMatch, textReplacements))) end
host.draw = function() end -- drawing is discarded, and every font is 7x11
host.graphicsop = function(op)
    if op ~= "loadfont" then return 0 end
    local widths = {}
    for i = 1, 256 do widths[i] = 7 end
    return { height = 11, ascent = 9, descent = 2, maxwidth = 7, widths = widths }
end
host.utctime = function(t) -- DATE.OPX needs this: calendar fields to seconds since 1970
    local y, m = t.year - (t.month < 3 and 1 or 0), (t.month + 9) % 12
    local days = y * 365 + y // 4 - y // 100 + y // 400 + (153 * m + 2) // 5 + t.day - 719469
    return days * 86400 + (t.hour or 0) * 3600 + (t.min or 0) * 60 + (t.sec or 0)
end
local opcodes = 0
if count then host.opsync = function() opcodes = opcodes + 1 end end

local ok, err = pcall(function()
    local rt = require("runtime").newRuntimeWithFile(program, host)
    for i = 3, math.max(3, #arg) do rt:run(arg[i]) end
end)
if count then io.stderr:write(("opcodes=%d cpu=%.3f\n"):format(opcodes, os.clock())) end
if not ok then
    if type(err) == "table" then err = tostring(err.msg) .. "\n" .. (err.opoStack or "") end
    io.stderr:write("OPL error: ", tostring(err), "\n")
end
os.exit(ok and 0 or 1)
