#!/bin/bash
# Measures the figures of docs/syntax.md. Run it through `make bench-gaps`, on an idle machine.
#   TARGUM  the binary          SHARED  the folder that holds the corpora
#   MOSES   optional: a folder with the peers' programs in bin/ and Moses's scripts in scripts/
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# quality CORPUS SOURCE TARGET KIND [FLAG...]
quality() {
  printf '\n## %s\n' "$*"
  local from=$SHARED/data/$1 input=$SHARED/data/$1/test.$2.gz tokenized=--tokenized
  [ "$1" != europarl ] || tokenized=
  [ "$4" = hiero ] || input=$from/test.$2.conllu.gz
  /usr/bin/time -f "train: %e s, %M kB" "$TARGUM" train --source "$2" --target "$3" --corpus "$from/train" --dev "$from/dev" $tokenized \
    --kind "${@:4}" --out model 2>&1 | grep -E '^(rules .* rules|tuned|effort .* pop|wrote|train)'
  "$TARGUM" translate --model model "$input" | "$TARGUM" eval --ref "$from/test.$3.gz" $tokenized | head -1
  "$TARGUM" bench --model model --threads 1 --rounds 2 "$input" | grep words/s
}

quality tanaka en ja hiero
if [ -n "${MOSES:-}" ]; then
  gzip -dc "$SHARED/data/tanaka/test.en.gz" >test.en
  "$TARGUM" bench --model model --moses2 "$MOSES/bin/moses2" --rounds 1 test.en
  # Moses extracts and scores from the same links.
  mkdir -p moses/model
  for language in en ja; do gzip -dc "$SHARED/data/tanaka/train.$language.gz" >"train.$language"; done
  "$TARGUM" align --source en --target ja --corpus train --tokenized 2>/dev/null >moses/model/aligned.grow-diag-final-and
  LC_ALL=C /usr/bin/time -f "Moses extracts and scores: %e s" "$MOSES/scripts/training/train-model.perl" -root-dir moses -corpus train -f en -e ja \
    -alignment grow-diag-final-and -hierarchical -glue-grammar -first-step 4 -last-step 6 -parallel -cores 2 -sort-buffer-size 2G 2>&1 | tail -1
  echo "$(gzip -dc moses/model/rule-table.gz | wc -l) rules"
fi
quality multi30k de en hiero
quality europarl fr en hiero
quality tanaka en ja tree-to-string
quality multi30k de en tree-to-tree
quality multi30k de en tree-to-tree --node-links matrix
for flags in "--compose 1 --no-spmt" "--no-spmt" "--compose 1" "--binarize none" "--binarize left" "--binarize right"; do
  quality tanaka en ja tree-to-string $flags
done
