#!/usr/bin/env bash
# Play depends on the fields of Rules, never on which preset they came from: no
# source file may compare against a preset's name.
set -euo pipefail

# The test's own link leads back to the checkout.
cd "$(dirname "$(readlink -f "$0")")/../../.."
names="$(paste -sd '|' rooms/presets.txt)"
literal="[\"'](${names})[\"':]"
test_word='(case|in|starts_?[wW]ith|find|compare|contains|includes|strcmp)'
pattern="[=!]= *${literal}|${literal} *[=!]=|\\b${test_word}\\b[ (]+([a-z_.]+, )?${literal}"

for example in 'rules.preset == "xian"' '"hefei" != name' "preset === 'xian'" \
  'name.starts_with("ningdu:")' "case 'ningdu':"; do
  grep -qE "${pattern}" <<<"${example}" || {
    echo "the pattern misses: ${example}"
    exit 1
  }
done

status=0
grep -rnE "${pattern}" . --exclude-dir={.git,tests,node_modules} \
  --include=*.{c,cc,h,py,js,mjs,ts,java,kt,swift,cs,go} || status=$?
# 1 is grep's "nothing found".
[[ "${status}" == 1 ]]
