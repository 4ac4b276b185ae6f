-- Sends the JSON bodies of a file, one per line, in turn. Each marker becomes twelve characters never sent before.
local requests, calls, salt, repeats = {}, 0, 0, 1

function init(args)
  salt, repeats = tonumber(args[2]), tonumber(args[3])
  for body in io.lines(args[1]) do
    local text, parts, from = wrk.format("POST", nil, nil, body), {}, 1
    while true do
      local at = text:find("@@@@@@@@@@@@", from, true)
      parts[#parts + 1] = text:sub(from, at and at - 1)
      if not at then break end
      from = at + 12
    end
    requests[#requests + 1] = parts
  end
end

function request()
  calls = calls + 1
  local sent = math.floor(calls / repeats)
  local parts = requests[sent % #requests + 1]
  if #parts == 1 then return parts[1] end
  return table.concat(parts, string.format("%08x%04x", sent * 40503 % 4294967296, salt))
end

function done(summary, latency)
  local errors = summary.errors
  io.write(string.format('RESULT {"requests":%d,"seconds":%f,"p99Ms":%f,"failed":%d}\n', summary.requests,
    summary.duration / 1e6, latency:percentile(99) / 1000,
    errors.connect + errors.read + errors.write + errors.status + errors.timeout))
end
