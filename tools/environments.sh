# shellcheck shell=bash
# Creates the pinned conda-forge environments of tools/environments/ on first use.
# Sourced with ROOT set to the checkout.

CACHE="${ZIMO_CACHE:-${XDG_CACHE_HOME:-${HOME}/.cache}/zimo}"
[[ "${CACHE}" == /* ]] || CACHE="${PWD}/${CACHE}"
readonly CACHE

die() {
  echo "zimo: $*" >&2
  exit 1
}

# Prints a short digest of standard input.
digest() {
  sha256sum | cut -c 1-12
}

# Holds the lock file $1 on descriptor 9, saying $2 if it has to wait. Call it
# in a subshell, whose end frees the lock.
lock() {
  mkdir -p "$(dirname "$1")" || die "cannot write to ${CACHE}; set ZIMO_CACHE"
  exec 9>"$1"
  if ! flock --nonblock 9; then
    echo "zimo: waiting for $2" >&2
    flock 9
  fi
}

# Prints the packages of the environment file $1, one a line.
packages() {
  sed -n '/^dependencies:/,$ s/^  - //p' "$1"
}

# Installs the environment file $1 into the prefix $2. The packages go on the
# command line, which is the one way to keep a user's own channels out that
# micromamba, mamba and conda all understand.
install_environment() {
  local installer wanted
  installer="$(command -v micromamba || command -v mamba || command -v conda)" ||
    die "found no micromamba, mamba or conda to install the compiler with.
Get micromamba, one file that needs no root, and put it on your PATH:
https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html"
  mapfile -t wanted < <(packages "$1")
  "${installer}" create --yes --quiet --override-channels --channel conda-forge \
    --prefix "$2" "${wanted[@]}"
}

# Copies each package's licence into the prefix $1, for the notices that we
# ship. The package manager leaves them in its cache, which a user may clean.
keep_licences() {
  local unpacked
  mkdir -p "$1/licences"
  sed -n 's/^ *"extracted_package_dir": "\(.*\)",\?$/\1/p' "$1"/conda-meta/*.json |
    while IFS= read -r unpacked; do
      [[ ! -d "${unpacked}/info/licenses" ]] ||
        cp -r "${unpacked}/info/licenses" "$1/licences/${unpacked##*/}" || exit 1
    done
}

# Prints the prefix of the environment named $1, creating it if need be.
environment() {
  local file="${ROOT}/tools/environments/$1.yml" prefix
  prefix="${CACHE}/environments/$1-$(packages "${file}" | digest)"
  # A prefix cannot be moved into place, so a marker says that it is whole.
  [[ -e "${prefix}/.complete" ]] || (
    # One lock for all, because they share the package manager's cache.
    lock "${CACHE}/environments/lock" "another copy to finish installing"
    [[ ! -e "${prefix}/.complete" ]] || exit 0
    echo "zimo: installing the $1 environment in ${prefix} (once)"
    rm -rf "${prefix}"
    install_environment "${file}" "${prefix}" ||
      die "could not install ${file}; run the command again to retry"
    keep_licences "${prefix}" || exit 1
    touch "${prefix}/.complete"
  ) </dev/null >&2 || exit 1
  echo "${prefix}"
}
