#!/usr/bin/env bash
# Prints an agent's points a hand against `greedy` in each of the 84 Ningdu
# rooms, weakest first.
# Usage: tools/rooms.sh [DEALS [AGENT]]
set -euo pipefail

zimo="${ZIMO_PROGRAM:-$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/../zimo}"
readonly zimo deals="${1:-5000}" agent="${2:-pretrained}"

rooms=()
for base in players={2,3,4},raised={false,true},last_tile={false,true}; do
  rooms+=("${base}" "${base},bonus_tiles="{2,3,4}",bonus_mode="{seat,dealer})
done

for options in "${rooms[@]}"; do
  "${zimo}" eval --rules "ningdu:${options}" --agent "${agent}" \
    --deals "${deals}" --seed 1000 |
    sed -n "s/.*: \(.*\) points a hand.*/\1  ${options}/p"
done | LC_ALL=C sort -g
