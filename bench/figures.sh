#!/bin/bash
# Measures the figures of docs/performance.md. Run it through `make bench`, on an idle machine.
#   TARGUM  the binary          SHARED  the folder that holds data/europarl and the other corpora
#   MOSES   optional: a folder with the peers' programs in bin/ and Moses's scripts in scripts/
#   TEXT    optional: a stem of held-out Europarl text (.fr and .en), larger than the test set
#   UNPRUNED  optional: also race with the unpruned table, which takes 6 minutes and 10 GB of memory
set -euo pipefail
data=$SHARED/data/europarl
work=$(mktemp -d)
trap 'kill $(jobs -p) 2>/dev/null || true; rm -rf "$work"' EXIT
model=$work/europarl.tgm

heading() { printf '\n## %s\n' "$*"; }
timed() { /usr/bin/time -f "$1: %e s, %P of a core, %M kB" "${@:2}"; }
rate() { "$TARGUM" bench --model "$model" "$@" | awk '$1 == "words/s" { print $2 }'; }

for language in fr en; do
  if [ -n "${TEXT:-}" ]; then cat "$TEXT.$language"; else gzip -dc "$data/test.$language.gz"; fi >"$work/text.$language"
done
gzip -dc "$data/test.fr.gz" >"$work/test.fr"

# quality CORPUS SOURCE TARGET [--tokenized] [FLAG...]
quality() {
  heading "Training: $*"
  local from=$SHARED/data/$1 out=$work/$1.tgm tokenized=
  [ "${4:-}" != --tokenized ] || tokenized=$4
  timed train "$TARGUM" train --source "$2" --target "$3" --corpus "$from/train" --dev "$from/dev" --out "$out" "${@:4}" 2>&1
  "$TARGUM" translate --model "$out" "$from/test.$2.gz" | "$TARGUM" eval --ref "$from/test.$3.gz" $tokenized
  "$TARGUM" bench --model "$out" --threads 1 "$from/test.$2.gz"
}
for flags in "--kind word" "" "--features moses"; do # the last models stay, for all that follows
  quality multi30k de en --tokenized $flags
  quality tanaka en ja --tokenized $flags
  quality tatoeba en es $flags
  quality europarl fr en $flags
done

heading "Source words/s"
head -5000 "$work/text.fr" >"$work/lines"
echo "one thread $(rate --threads 1 "$work/lines"), two threads $(rate --threads 2 "$work/lines")"
rate --threads 1 "$work/lines" >"$work/first" &
echo "two processes $(rate --threads 1 "$work/lines") and $(wait; sleep 1; cat "$work/first")"
echo "100-best $(rate --threads 1 --nbest 100 "$work/lines")"
for words in 1 20 200; do
  tr -s ' ' '\n' <"$work/lines" | paste -d' ' $(printf -- '- %.0s' $(seq $words)) >"$work/cut"
  echo "lines of $words words $(rate --threads 1 "$work/cut")"
done

"$TARGUM" bench --model "$model" --threads 1 --cpuprofile "$work/profile" "$work/lines" >/dev/null
go tool pprof -top -cum -nodefraction 0 "$work/profile" 2>/dev/null |
  awk '/Translator\)\.(encode|write)( |$)/ { share += $5 } END { print "tokenising, casing and detokenising:", share "% of the time" }'

heading "Glossary and HTML, through the command line"
# The glossary's terms are word pairs of the training text, so some do match.
gzip -dc "$data/train.fr.gz" | grep -oE '\b[a-z]{4,} [a-z]{4,}\b' | sort -u | awk 'NR % 4 && n++ < 100000 { print $0 "\tterm" NR }' >"$work/terms.tsv"
timed "no glossary" "$TARGUM" translate --model "$model" "$work/lines" >/dev/null
timed "$(wc -l <"$work/terms.tsv") terms" "$TARGUM" translate --model "$model" --glossary "$work/terms.tsv" "$work/lines" >/dev/null
for megabytes in 1 10; do
  gzip -dc "$data/train.fr.gz" | awk -v most=${megabytes}000000 'BEGIN { print "<html><body>" }
    size < most { $2 = "<b>" $2; $4 = $4 "</b>"; size += length + 8; print "<p>" $0 "</p>" }' >"$work/page.html"
  timed "$megabytes MB of HTML" "$TARGUM" translate --model "$model" "$work/page.html" >/dev/null
done

heading "Start-up and sharing"
for _ in 1 2 3; do timed "one line" "$TARGUM" translate --model "$model" <<<"Je vous remercie, Monsieur le Président."; done
for port in 5991 5992; do
  "$TARGUM" serve --model "$model" --listen "127.0.0.1:$port" 2>/dev/null &
  sleep 1
  head -200 "$work/lines" | tr -d '"\\' | while read -r line; do
    curl -fsS -o /dev/null "http://127.0.0.1:$port/translate" -d "{\"q\": \"$line\"}"
  done
done
awk '/^Private_(Clean|Dirty)/ { kB += $2 } END { print "private memory of a second server:", kB, "kB" }' "/proc/$!/smaps_rollup"
kill $(jobs -p) 2>/dev/null || true

heading "The server"
gzip -dc "$SHARED/data/tatoeba/test.en.gz" >"$work/test.en"
"$(dirname "$0")/server.sh" "$model" "$work/test.fr" "$work/tatoeba.tgm" "$work/test.en"

[ -n "${MOSES:-}" ] || { echo; echo "Set MOSES to race the peers too."; exit; }

heading "Language model"
tokenize() { "$MOSES/scripts/tokenizer/tokenizer.perl" -q -l en; }
gzip -dc "$data/train.en.gz" | tokenize >"$work/lm.txt"
tokenize <"$work/text.en" >"$work/queries"
timed lmplz sh -c '"$0" -o 5 -S 4G -T "$1" <"$1/lm.txt" >"$1/lm.arpa" 2>/dev/null' "$MOSES/bin/lmplz" "$work"
timed build_binary sh -c '"$0" "$1/lm.arpa" "$1/lm.probing" 2>/dev/null' "$MOSES/bin/build_binary" "$work"
timed "lm build" "$TARGUM" lm build --out "$work/lm.tgm" "$work/lm.txt"
"$MOSES/bin/kenlm_benchmark" -v -m "$work/lm.probing" <"$work/queries" >"$work/ids"
for _ in 1 2 3; do
  "$MOSES/bin/kenlm_benchmark" -q -t 1 -m "$work/lm.probing" <"$work/ids" 2>&1 | awk '/^Queries per second/ { printf "KenLM   %.1fM queries/s\n", $NF / 1e6 }'
  "$TARGUM" lm bench --model "$work/lm.tgm" "$work/queries"
done

heading "Race: the pruned table"
"$TARGUM" bench --model "$model" --moses2 "$MOSES/bin/moses2" --rounds 2 --plot "${PLOT:-race.svg}" "$work/test.fr"

[ -n "${UNPRUNED:-}" ] || exit 0
heading "Race: the unpruned table"
timed train "$TARGUM" train --source fr --target en --corpus "$data/train" --dev "$data/dev" --features moses --prune never --out "$model" 2>&1
"$TARGUM" bench --model "$model" --moses2 "$MOSES/bin/moses2" --rounds 2 "$work/test.fr"
