#!/usr/bin/env bash
# Prints each level's points a hand against `greedy`, which docs/integration.md
# quotes, and against the level below it.
# Usage: tools/levels.sh [DEALS [AGENT [RULES...]]]
set -euo pipefail

zimo="${ZIMO_PROGRAM:-$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/../zimo}"
readonly zimo deals="${1:-5000}" agent="${2:-pretrained}"
rooms=("${@:3}")
((${#rooms[@]} > 0)) || rooms=(ningdu xian hefei sichuan hongzhong shaanxi)

# Prints the points a hand of the agent $2 against $3 under the rules $1.
points() {
  "${zimo}" eval --rules "$1" --agent "$2" --against "$3" --deals "${deals}" |
    sed -n 's/.*: \(.*\) points a hand.*/\1/p'
}

echo "| rules | level | against \`greedy\` | against the level below |"
echo "| --- | --- | --- | --- |"
for rules in "${rooms[@]}"; do
  for level in 5 4 3 2 1; do
    fixed="$(points "${rules}" "${agent}@${level}" greedy)"
    below=
    ((level == 1)) ||
      below="$(points "${rules}" "${agent}@${level}" "${agent}@$((level - 1))")"
    echo "| \`${rules}\` | ${level} | ${fixed} | ${below} |"
  done
done
