#!/bin/bash
# Measures the table of features and tuners in docs/tuning.md. Run it through `make bench-features`, on an idle machine.
#   TARGUM  the binary          SHARED  the folder that holds the corpora
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# measure CORPUS SOURCE TARGET FLAG... prints dev BLEU, test BLEU, the seconds of training, and words/s at pop limit 300.
measure() {
  local from=$SHARED/data/$1
  /usr/bin/time -f 'seconds %e' "$TARGUM" train --source "$2" --target "$3" --corpus "$from/train" --dev "$from/dev" --tokenized "${@:4}" --out model 2>log
  printf ' | %s' "$(awk '/^tuned/ { print $6 }' log)" \
    "$("$TARGUM" translate --model model "$from/test.$2.gz" | "$TARGUM" eval --tokenized --ref "$from/test.$3.gz" | awk '/^BLEU/ { print $2 }')" \
    "$(awk '/^seconds/ { print $2 }' log)" \
    "$("$TARGUM" bench --model model --threads 1 --rounds 1 --pop-limit 300 "$from/dev.$2.gz" | awk '$1 == "words/s" { print $2 }')"
}

for flags in "--features "{moses,factor-lm,counts,classifier,"classifier --hinge",hierarchical,distortion,back-off} "--tuner "{risk,mira,mert,grid,maxent}; do
  printf '| %s' "$flags"
  measure multi30k de en $flags
  measure tanaka en ja $flags
  echo ' |'
done
