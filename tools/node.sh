# shellcheck shell=bash
# Sourced after environments.sh.

# Puts the pinned Node.js and the tools of web/package.json on the PATH,
# installing them on first use.
use_node_tools() {
  local prefix marker
  prefix="$(environment node)" || exit 1
  PATH="${ROOT}/web/node_modules/.bin:${prefix}/bin:${PATH}"
  marker="${ROOT}/web/node_modules/.$(digest <"${ROOT}/web/package-lock.json")"
  [[ -e "${marker}" ]] || (
    lock "${CACHE}/npm.lock" "another copy to finish installing"
    [[ ! -e "${marker}" ]] || exit 0
    echo "zimo: installing the page's tools in web/node_modules (once)"
    cd "${ROOT}/web" && npm ci --no-audit --no-fund ||
      die "could not install web/package.json; run the command again to retry"
    touch "${marker}"
  ) </dev/null >&2 || exit 1
}
