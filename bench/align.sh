#!/bin/bash
# Measures the figures of docs/aligning.md. Run it through `make bench-align`, on an idle machine.
#   TARGUM  the binary          SHARED  the folder that holds data/hansards and data/europarl
#   FAST_ALIGN, EFLOMAL  optional: those binaries; either needs fast_align's atools at ATOOLS
#   EUROPARL  optional: also run fast_align on Europarl, which takes four minutes
#   MOSES   optional: a folder with mgiza's programs and symal in bin/ and Moses's scripts in scripts/
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
for language in fr en; do
  gzip -dc "$SHARED/data/hansards/corpus.$language.gz" >"hansards.$language"
  head -1300 "hansards.$language" >"small.$language"
  gzip -dc "$SHARED/data/europarl/train.$language.gz" >"europarl.$language"
done

timed() { /usr/bin/time -o time -f "%e s, %M kB" "${@:2}" 2>log && printf '%-28s %s\n' "$1" "$(cat time)"; }
align() { timed "$1 ${*:2}" "$TARGUM" align --source fr --target en --corpus "$@"; }
score() { "$TARGUM" align --source fr --target en --tokenized --corpus "$1" --gold "$SHARED/data/hansards/gold.align" "${@:2}" 2>/dev/null; }
merge() {
  for how in grow-diag-final-and intersect; do
    "$ATOOLS" -i forward -j reverse -c $how >links && echo "  $how $(score "$1" --links links)"
  done
}

for corpus in hansards small; do
  for method in joint cooccurrence ibm1 ibm2 diagonal hmm ibm3 ibm4 ibm5; do
    align $corpus --tokenized --method $method --save aligner | tail -1
    for how in grow-diag-final-and intersection; do echo "  $how $(score $corpus --model aligner --symmetrize $how)"; done
  done
done
align europarl | tail -1

for corpus in ${FAST_ALIGN:+hansards small ${EUROPARL:+europarl}}; do
  paste "$corpus.fr" "$corpus.en" | sed 's/\t/ ||| /' >pairs
  timed "fast_align $corpus" sh -c '"$0" -i pairs -d -o -v >forward && "$0" -i pairs -d -o -v -r >reverse' "$FAST_ALIGN"
  [ "$corpus" = europarl ] || merge "$corpus"
done

# eflomal's binary reads numbered words. The case folding, samplers and iterations are those of its Python driver.
for corpus in ${EFLOMAL:+hansards small}; do
  for language in fr en; do
    awk '{ line = NF; for (i = 1; i <= NF; i++) { w = tolower($i); if (!(w in id)) id[w] = n++; line = line " " id[w] }; lines[NR] = line }
      END { print NR, n; for (i = 1; i <= NR; i++) print lines[i] }' "$corpus.$language" >"$language"
  done
  rounds=$(awk 'END { printf "%.0f", 5000 / sqrt(NR) }' "$corpus.fr")
  timed "eflomal $corpus" "$EFLOMAL" -q -m 3 -n 3 -N 0.2 -1 $((rounds / 4)) -2 $((rounds / 4)) -3 "$rounds" -s fr -t en -f forward -r reverse
  merge "$corpus"
done

[ -n "${MOSES:-}" ] || exit 0
for step in 1 2 3; do # word classes, mgiza, symmetrisation
  LC_ALL=C timed "Moses's step $step" "$MOSES/scripts/training/train-model.perl" -root-dir . -corpus hansards -f fr -e en -first-step $step -last-step $step \
    -alignment grow-diag-final-and -external-bin-dir "$MOSES/bin" -mgiza -mgiza-cpus 1 -parallel -cores 2 | tail -1
done
score hansards --links model/aligned.grow-diag-final-and
