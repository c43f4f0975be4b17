#!/bin/bash
# Measures the figures of docs/scale.md. Run it through `make bench-scale FULL=STEM`, on an idle machine. It takes about half an hour on two cores.
#   TARGUM  the binary          SHARED  the folder that holds data/europarl
#   FULL    the stem of the whole French-English Europarl, less the end of 2000
#   MOSES   optional: a folder with the peers' programs in bin/
set -euo pipefail
data=$SHARED/data/europarl
work=$(mktemp -d)
trap 'kill $(jobs -p) 2>/dev/null || true; rm -rf "$work"' EXIT
cd "$work"

# train NAME CORPUS FLAG...
train() {
  printf '\n## %s\n' "$*"
  (while sleep 2; do du -sm "$1.work" 2>/dev/null || true; done >"$1.disk") &
  /usr/bin/time -f "train: %e s, %P of a core, %M kB" "$TARGUM" train --source fr --target en --corpus "$2" --dev "$data/dev" --work "$1.work" --out "$1.tgm" "${@:3}" 2>&1
  kill $!
  echo "most on disk: $(sort -n "$1.disk" | tail -1 | cut -f1) MiB"
  "$TARGUM" translate --model "$1.tgm" "$data/test.fr.gz" | "$TARGUM" eval --ref "$data/test.en.gz" | grep BLEU
  "$TARGUM" bench --model "$1.tgm" --threads 1 "$data/test.fr.gz" | grep -E 'effort|words/s'
}
train free "$data/train"
train tight "$data/train" --max-memory 768MiB
cmp free.tgm tight.tgm && echo "the same bytes"
train full "$FULL" --max-memory 4GB
[ -n "${MOSES:-}" ] || exit 0
train full "$FULL" --max-memory 4GB --features moses
"$TARGUM" bench --model full.tgm --moses2 "$MOSES/bin/moses2" --rounds 2 "$data/test.fr.gz"
