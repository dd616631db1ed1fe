# shellcheck shell=bash
# Runs the pinned Bazel, and keeps built programs at hand so that an unchanged
# checkout starts without it. Sourced after environments.sh.

STATE="${CACHE}/checkouts/$(digest <<<"${ROOT}")"
readonly STATE
readonly PROGRAMS="${STATE}/bin"

# Prints the folder to run Bazel in. Bazel cannot work in a path that is not
# plain ASCII, so such a checkout is seen through a folder of links.
workspace() (
  LC_ALL=C
  if [[ "${ROOT}" != *[^[:graph:]]* ]]; then
    echo "${ROOT}"
    exit
  fi
  lock "${STATE}/workspace.lock" "another copy to link the checkout"
  links="${STATE}/workspace"
  mkdir -p "${links}"
  find "${links}" -maxdepth 1 -xtype l -delete
  for path in "${ROOT}"/* "${ROOT}/.bazelrc"; do
    name="${path##*/}"
    [[ "${name}" != *[^[:graph:]]* && "${name}" != bazel-* ]] || continue
    [[ -L "${links}/${name}" ]] || ln -s "${path}" "${links}/" || exit 1
  done
  echo "${links}"
)

run_bazel() (
  bazel_prefix="$(environment bazel)" || exit 1
  ZIMO_BUILD_PREFIX="$(environment build)" || exit 1
  export ZIMO_BUILD_PREFIX
  # An rc file, because only some of Bazel's commands take the option.
  if [[ ! -e "${CACHE}/bazelrc" ]]; then
    echo "build --disk_cache=${CACHE}/actions" >"${CACHE}/bazelrc.$$"
    mv "${CACHE}/bazelrc.$$" "${CACHE}/bazelrc"
  fi
  folder="$(workspace)" && cd "${folder}" || exit 1
  # The `bazel` wrapper loses quoting, and under any other output root Bazel's
  # sandbox helper cannot find its libraries.
  exec "${bazel_prefix}/bin/bazel-real" \
    --output_user_root="${bazel_prefix}/share/bazel" \
    --server_javabase="${bazel_prefix}/lib/jvm" \
    --bazelrc="${CACHE}/bazelrc" "$@"
)

# Prints a digest of the names, sizes and times of what programs are built
# from. Only folders with Bazel packages count, so a run's output does not.
source_stamp() (
  cd "${ROOT}" || exit 1
  shopt -s nullglob
  local -A sources=()
  for path in BUILD WORKSPACE .bazelrc *.bazelrc */BUILD */*/BUILD; do
    [[ "${path}" == tests/* || "${path}" == bazel-* ]] ||
      sources["${path%%/*}"]=1
  done
  find -L "${!sources[@]}" \( -name node_modules -o -name __pycache__ \) \
    -prune -o -type f -printf '%p %s %T@\n' | LC_ALL=C sort | digest
)

# Succeeds if the programs $2... were all built from the sources stamped $1.
programs_are_current() {
  local name
  for name in "${@:2}"; do
    [[ -x "${PROGRAMS}/${name}" && -e "${PROGRAMS}/${name}.$1" ]] || return 1
  done
}

# Brings the named programs of //cli up to date in PROGRAMS.
update_programs() {
  local stamp
  stamp="$(source_stamp)"
  programs_are_current "${stamp}" "$@" || (
    lock "${STATE}/lock" "another copy to finish building"
    stamp="$(source_stamp)"
    ! programs_are_current "${stamp}" "$@" || exit 0
    # The Bazel server outlives this script, and must not inherit the lock.
    run_bazel build --show_result=0 "${@/#///cli:}" 9>&- ||
      die "the build failed"
    built="$(run_bazel info bazel-bin 9>&-)" || exit 1
    mkdir -p "${PROGRAMS}"
    for name in "$@"; do
      rm -f "${PROGRAMS}/${name}".*
      # Renaming leaves a running copy of the program undisturbed.
      cp "${built}/cli/${name}" "${PROGRAMS}/${name}.new" &&
        mv -f "${PROGRAMS}/${name}.new" "${PROGRAMS}/${name}" &&
        touch "${PROGRAMS}/${name}.${stamp}" || exit 1
    done
  ) </dev/null >&2
}

# Runs the tests, and ends with a count of their cases.
run_tests() {
  local filter=-full targets=(//...) arguments=() effort=()
  local argument log status=0
  for argument in "$@"; do
    case "${argument}" in
      --full) filter='' effort=(--test_env=ZIMO_TEST_EFFORT=1) ;;
      //* | :*) targets=() ;;&
      *) arguments+=("${argument}") ;;
    esac
  done
  log="$(mktemp)"
  run_bazel test --keep_going --test_summary=testcase \
    --test_tag_filters="${filter}" "${targets[@]}" "${arguments[@]}" \
    "${effort[@]}" | tee "${log}" || status=$?
  # A test that does not build has no cases, but it must count as a failure.
  awk -v status="${status}" '
    match($0, /[0-9]+ passing/) { passed = substr($0, RSTART) + 0 }
    match($0, /[0-9]+ failing/) { failed = substr($0, RSTART) + 0 }
    END {
      if (status != 0 && failed == 0) failed = 1
      printf "%d passed, %d failed\n", passed, failed
    }' "${log}"
  rm "${log}"
  return "${status}"
}
