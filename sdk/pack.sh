#!/usr/bin/env bash
# Packs the SDK's files into an object file that sdk_folder.cc reads. The
# assembler copies them in, which takes no time, where a compiler would.
# Usage: pack.sh BUILD_PREFIX OUT FILE...
set -euo pipefail

readonly prefix="$1" out="$2"
shift 2

# Prints the assembly that stores the file $2 under the path $1.
entry() {
  printf '.asciz "%s"\n.quad %d\n.incbin "%s"\n' "$1" "$(wc -c <"$2")" "$2"
}

{
  printf '.section .rodata.sdk,"a"\n.global kZimoSdkFiles\n'
  printf '.hidden kZimoSdkFiles\nkZimoSdkFiles:\n'
  for file in "$@"; do
    case "${file}" in
      sdk/folder/* | */THIRD_PARTY_NOTICES.txt) entry "${file##*/}" "${file}" ;;
      */libzimo.*) entry "lib/${file##*/}" "${file}" ;;
      */rooms/*.inc) entry "src/rooms/${file##*/}" "${file}" ;;
      */zimo.h) entry include/zimo.h "${file}" ;;&
      *) entry "src/${file}" "${file}" ;;
    esac
  done
  find "${prefix}/include/nlohmann" -name '*.hpp' | LC_ALL=C sort |
    while IFS= read -r file; do
      entry "src/${file#"${prefix}/include/"}" "${file}"
    done
  printf '.byte 0\n.section .note.GNU-stack,"",@progbits\n'
} | "${prefix}/bin/x86_64-conda-linux-gnu-as" -o "${out}"
