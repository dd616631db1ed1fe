#!/usr/bin/env bash
# Links the Botzone program statically, and packs it into an object file that
# upload.cc reads.
# Usage: pack.sh TOOL_PREFIX OUT ARCHIVE... [LINKER_FLAG]
set -euo pipefail

readonly tool="$1" out="$2"
shift 2
work="$(mktemp -d)"
trap 'rm -rf "${work}"' EXIT

# The installed specs add a run path into the environment; the built-in do not.
"${tool}gcc" -dumpspecs >"${work}/specs"
"${tool}g++" -specs="${work}/specs" -static -s -pthread -Wl,--gc-sections \
  -o "${work}/program" -Wl,--start-group "$@" -Wl,--end-group

"${tool}as" -o "${out}" <<END
.section .rodata.botzone,"a"
.global kZimoBotzoneProgram, kZimoBotzoneProgramSize
.hidden kZimoBotzoneProgram, kZimoBotzoneProgramSize
.balign 8
kZimoBotzoneProgramSize: .quad $(wc -c <"${work}/program")
kZimoBotzoneProgram: .incbin "${work}/program"
.section .note.GNU-stack,"",@progbits
END
