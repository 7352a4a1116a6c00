# shellcheck shell=bash disable=SC2034
# Finds or installs what a command needs. `dev` and tests/platforms/run share it.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}

# Each need is PACKAGE:FILE, where FILE is a command, or a header or font that the package brings.
core=(g++:c++ cmake:cmake ninja-build:ninja libglm-dev:glm/glm.hpp libhwy-dev:hwy/highway.h
  doctest-dev:doctest/doctest.h)
basics=("${core[@]}" pkg-config:pkg-config libstb-dev:stb/stb_image_write.h
  libpugixml-dev:pugixml.hpp libharfbuzz-dev:harfbuzz/hb.h libisal-dev:isa-l.h
  libdeflate-dev:libdeflate.h fonts-dejavu-core:DejaVuSans.ttf)
clang_runtime=libclang-rt-dev:FuzzedDataProvider.h

is_present() {
  local fonts=(/usr/share/fonts /usr/local/share/fonts /Library/Fonts ~/Library/Fonts)
  case $1 in
    *.ttf) [ -n "$(find "${fonts[@]}" -name "$1" 2>/dev/null)" ] ;;
    Fuzzed*) [ -n "$(find /usr/lib/llvm* -name "$1" 2>/dev/null)" ] ;;
    *.h | *.hpp)
      printf '#if !__has_include(<%s>)\n#error\n#endif\n' "$1" | c++ -E -x c++ - >/dev/null 2>&1
      ;;
    *) command -v "$1" >/dev/null ;;
  esac
}

need() {
  local missing=() entry sudo=
  for entry in "$@"; do is_present "${entry#*:}" || missing+=("${entry%%:*}"); done
  [ ${#missing[@]} = 0 ] && return
  if ! command -v apt-get >/dev/null; then
    echo "dev: please install what Debian calls: ${missing[*]}" >&2
    exit 1
  fi
  [ "$(id -u)" = 0 ] || sudo=sudo
  echo "dev: installing ${missing[*]}"
  $sudo apt-get update -qq
  $sudo env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# A cross compiler must not see the rest of /usr/include, so it gets a folder of links.
#   link_headers FOLDER TARGET...
link_headers() {
  mkdir -p "$1"
  ln -sf "${@:2}" "$1"
}

# Puts em++ and Node on the PATH, and sets `emscripten` to a prefix that has Highway too. Debian's
# Emscripten has no C++20 library, and its Highway no vectors of doubles for WebAssembly.
need_emscripten() {
  emscripten=${EMSCRIPTEN_PREFIX:-$root/build/emscripten}
  if [ ! -x "$emscripten/bin/em++" ]; then
    if [ -n "${EMSCRIPTEN_PREFIX:-}" ] || ! command -v micromamba >/dev/null; then
      echo "dev: $emscripten has no Emscripten. Set EMSCRIPTEN_PREFIX to a conda environment" \
        "with emscripten=4.0.9 and libhwy, or unset it and install micromamba." >&2
      exit 1
    fi
    micromamba create -y -p "$emscripten" --override-channels -c conda-forge emscripten=4.0.9 libhwy
  fi
  export PATH=$emscripten/bin:$PATH
}
