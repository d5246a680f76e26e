# shellcheck shell=bash
# How the scripts in this folder get their tools. Sourcing it moves to the top of the checkout.

cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit

# Downloads are kept outside the checkout, so that a fresh clone reuses them.
scree_cache=${SCREE_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/scree}
export CMAKE_BUILD_PARALLEL_LEVEL=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}
export CTEST_PARALLEL_LEVEL=${CTEST_PARALLEL_LEVEL:-$(nproc)}

say() { printf '== %s\n' "$*" >&2; }

die() {
  printf '%s: %s\n' "${0##*/}" "$*" >&2
  exit 1
}

have() { command -v "$1" >/dev/null; }

# as_root COMMAND...
as_root() {
  if ((EUID == 0)); then
    "$@"
  elif have sudo; then
    sudo "$@"
  else
    die "there is no sudo here; as root, run: $*"
  fi
}

# need_packages PACKAGE...: installs those that are missing. Without apt, it lists them all and goes on.
need_packages() {
  if ! have apt-get; then
    say "There is no apt-get here. Scree needs your system's equivalents of: $*"
    return
  fi
  local package missing=()
  for package; do
    [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  say "Installing with apt-get: ${missing[*]}"
  as_root apt-get update -qq
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends "${missing[@]}"
}

# need_conda NAME PACKAGE...: makes the conda-forge environment $scree_cache/NAME, unless it has those packages.
need_conda() {
  local prefix=$scree_cache/$1
  shift
  [[ -f $prefix/scree-packages && $(<"$prefix/scree-packages") == "$*" ]] && return
  have micromamba || die "micromamba is needed to install from conda-forge: $*"
  say "Installing from conda-forge into $prefix: $*"
  rm -rf "$prefix"
  micromamba create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge "$@" >&2
  echo "$*" >"$prefix/scree-packages"
}

# need_program PROGRAM [PACKAGE]: puts it on PATH, from conda-forge if need be. Only that program is added: the
# environment's own Python or compilers would hide the system's.
need_program() {
  have "$1" && return
  need_conda "$1" "${2:-$1}"
  mkdir -p "$scree_cache/bin"
  ln -sf "$scree_cache/$1/bin/$1" "$scree_cache/bin/$1"
  export PATH=$PATH:$scree_cache/bin
}
