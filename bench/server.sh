#!/bin/bash
# Measures the server's figures in docs/performance.md; figures.sh runs it. Needs Linux, wrk and two cores.
# The server has one core and its clients the other.
# usage: TARGUM=BINARY server.sh EUROPARL_MODEL ITS_LINES TATOEBA_MODEL ITS_LINES
set -euo pipefail
work=$(mktemp -d)
trap 'kill $(jobs -p) 2>/dev/null || true; rm -rf "$work"' EXIT
address=127.0.0.1:5993
url=http://$address

start() { taskset -c 0 "$@" 2>"$work/log" & server=$!; sleep 1; }
serve() { start "$TARGUM" serve --listen $address "$@"; }
stop() { kill $server; wait $server || true; }
drive() { taskset -c 1 "$TARGUM" bench --url $url "$@"; }
ticks() { awk '{ print $14 + $15 }' /proc/$server/stat; }
memory() { awk '/^RssAnon/ { printf "%d MB ", $2 / 1000 }' /proc/$server/status; }

# flood FILE CONNECTIONS SECONDS sends its lines as fast as they are answered, and prints how many were.
flood() {
  cat >"$work/post.lua" <<LUA
local bodies, at = {}, 0
function init()
  for line in io.lines("$1") do
    bodies[#bodies + 1] = wrk.format("POST", "/translate", nil, '{"q": "' .. line:gsub('[%c"\\\\]', function(c) return string.format("\\\\u%04x", c:byte()) end) .. '"}')
  end
end
function request() at = at % #bodies + 1; return bodies[at] end
LUA
  taskset -c 1 wrk -t 1 -c "$2" -d "$3" -s "$work/post.lua" $url | awk '/Non-2xx/ { exit 1 } /requests in/ { print $1 }'
}

# load MODEL LINES sets capacity, in requests a second.
load() {
  local lines words rate before answered
  read -r lines words rate < <(taskset -c 0 "$TARGUM" bench --model "$1" "$2" | awk '$1 == "input" { printf "%s %s ", $2, $4 } $1 == "words/s" { print $2 }')
  serve --model "$1" --cache 0
  before=$(ticks)
  answered=$(flood "$2" 8 10)
  capacity=$((answered / 10))
  echo "capacity $capacity/s; CPU a sentence $((($(ticks) - before) * 1000000 / $(getconf CLK_TCK) / answered)) µs, against $((words * 1000000 / rate / lines)) µs in the package"
  before=$(ticks)
  drive --rate $((capacity / 2)) --duration 10s "$2"
  echo "CPU a sentence at that rate $((($(ticks) - before) * 1000000 / $(getconf CLK_TCK) / (capacity * 5))) µs"
  stop
}
echo "Tatoeba"
load "$3" "$4"
echo "Europarl"
load "$1" "$2"

echo "Three times its capacity for a minute, with 20 reloads"
serve --model "$1" --cache 0
for reload in $(seq 20); do
  sleep 2.9
  kill -HUP $server
  [ $((reload % 4)) != 0 ] || memory
done >"$work/memory" &
drive --rate $((capacity * 3)) --duration 60s "$2"
echo "$(grep -c reloaded "$work/log") reloads; heap and stacks every 12 s: $(cat "$work/memory")"
stop

echo "Je vous remercie, Monsieur le Président." >"$work/one"
go build -C "$(dirname "$0")/bare" -o "$work/bare"
for _ in 1 2; do
  serve --model "$1"
  cached=$(flood "$work/one" 64 5)
  stop
  start "$work/bare" $address
  echo "cached replies $((cached / 5))/s, a bare handler $(($(flood "$work/one" 64 5) / 5))/s"
  stop
done
