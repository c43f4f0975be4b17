#!/bin/bash
# Measures the figures of docs/neural.md. Run it through `make bench-neural`, on an idle machine. It takes about 40 minutes on two cores.
#   TARGUM  the binary          SHARED  the folder that holds the corpora
#   PYTHON  optional: a Python that has PyTorch
#   WORK    optional: a folder to keep the models in
set -euo pipefail
here=$(dirname "$(realpath "$0")")
work=${WORK:-$(mktemp -d)}
[ -n "${WORK:-}" ] || trap 'rm -rf "$work"' EXIT
cd "$work"

# corpus NAME SOURCE TARGET [--tokenized]. The first model leaves its work folder, so the others have the same network at once.
corpus() {
  local from=$SHARED/data/$1 name=$1 source=$2 target=$3 tokenized=${4:-}
  train() {
    printf '\n## %s %s\n' "$name" "$*"
    /usr/bin/time -f "train: %e s, %P of a core, %M kB" "$TARGUM" train --source "$source" --target "$target" --corpus "$from/train" --dev "$from/dev" $tokenized \
      --work "$name.work" --out "$name.$1" --kind "${@:2}" 2>&1 | grep --line-buffered -E '^(pieces|epoch .* dev|tuned|rescore|wrote|train|targum)'
  }
  quality() {
    echo "${*:2} $("$TARGUM" translate --model "$name.$1" "${@:2}" "$from/test.$source.gz" | "$TARGUM" eval --ref "$from/test.$target.gz" $tokenized | head -1)"
    "$TARGUM" bench --model "$name.$1" "${@:2}" --threads 1 --rounds 1 "$from/test.$source.gz" | grep words/s
  }
  train neural neural && quality neural && quality neural --beam 1
  train floats neural --network-unquantized && quality floats
  train hybrid hybrid && quality hybrid && quality hybrid --no-neural
}
corpus multi30k de en --tokenized
corpus tanaka en ja --tokenized
corpus tatoeba en es

[ -z "${PYTHON:-}" ] || "$PYTHON" "$here/torch_race.py" "$TARGUM" multi30k.neural "$SHARED/data/multi30k"
