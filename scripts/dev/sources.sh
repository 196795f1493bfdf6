# shellcheck shell=bash
# The dependencies' sources, for builds for another platform, which the system's libraries don't fit.

SOURCES=$PWD/build/sources

# apt-get for the source side of the mirrors that the system already uses. It keeps lists of its
# own, so it needs no root and changes nothing outside build/.
apt_for_sources() {
  local state=$SOURCES/apt
  if [[ ! -s $state/sources.list ]]; then
    mkdir -p "$state/lists/partial"
    # shellcheck disable=SC2016 # apt fills these in
    apt-get indextargets --no-release-info --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' \
      'Created-By: Packages' | grep -E '/(debian|ubuntu)/ [a-z]+ (main|universe)$' |
      sort -u >"$state/sources.list"
  fi
  apt-get -qq -o Dir::Etc::SourceList="$state/sources.list" -o Dir::Etc::SourceParts=/dev/null \
    -o Dir::State::Lists="$state/lists" -o Dir::Cache="$state" -o APT::Sandbox::User="$(id -un)" "$@"
}

# unpack_source PACKAGE FOLDER
unpack_source() {
  local download=$2.download
  need dpkg-dev
  [[ -n $(find "$SOURCES/apt/lists" -name '*Sources*' -mmin -60 2>/dev/null) ]] ||
    apt_for_sources update
  rm -rf "$download"
  mkdir -p "$download"
  (cd "$download" && apt_for_sources source --download-only "$1")
  dpkg-source --no-check --no-copy -q --extract "$download"/*.dsc "$download/unpacked"
  # Debian leaves out a Windows resource file that zlib's CMake file names.
  [[ $1 != zlib ]] || install -D -m 644 /dev/null "$download/unpacked/win32/zlib1.rc"
  mv "$download/unpacked" "$2"
  rm -r "$download"
}

# copy_headers PACKAGE FOLDER: a cross compiler must not be shown the rest of /usr/include. The
# package's version file is left behind, since it refuses pointers of another size.
copy_headers() {
  need "$1"
  mkdir -p "$2.partial"
  dpkg-query -L "$1" | grep -E '\.(h|hpp|cmake)$' | grep -iv 'version\.cmake$' |
    xargs -d '\n' cp --parents -t "$2.partial"
  mv "$2.partial" "$2"
}

# dependency_sources NAME...: sets `source_options` to the CMake options that take each dependency
# from the distribution. Without apt there are none, and CMake fetches the pinned versions.
dependency_sources() {
  source_options=()
  command -v apt-get >/dev/null || return 0
  local name folder
  local -A sources=([fmt]=fmtlib [utf8proc]=utf8proc [ZLIB]=zlib [pugixml]=pugixml [Catch2]=catch2)
  local -A headers=(["tl-expected"]=libexpected-dev [nlohmann_json]=nlohmann-json3-dev
    [CLI11]=libcli11-dev)
  for name in "$@"; do
    folder=$SOURCES/$name
    if [[ $name == utf8cpp ]]; then
      [[ -d $folder ]] || copy_headers libutfcpp-dev "$folder" >&2
      source_options+=("-DUTF8CPP_INCLUDE_DIR=$folder/usr/include/utf8cpp")
    elif [[ ${headers[$name]:-} ]]; then
      [[ -d $folder ]] || copy_headers "${headers[$name]}" "$folder" >&2
      source_options+=("-D${name}_DIR=$(find "$folder" -iname '*config.cmake' -printf %h -quit)")
    else
      [[ -d $folder ]] || unpack_source "${sources[$name]}" "$folder" >&2
      source_options+=("-DFETCHCONTENT_SOURCE_DIR_${name^^}=$folder")
    fi
  done
}

# static_sqlite FOLDER COMPILER: CMake never fetches SQLite, so this builds it in FOLDER, and adds
# the options that find it to `source_options`.
static_sqlite() {
  local folder=$1 compiler=$2
  source_options+=("-DSQLite3_INCLUDE_DIR=$folder" "-DSQLite3_LIBRARY=$folder/libsqlite3.a")
  [[ ! -f $folder/libsqlite3.a ]] || return 0
  need make tcl
  [[ -d $folder ]] || unpack_source sqlite3 "$folder" >&2
  (
    cd "$folder" || exit
    sh configure --quiet --disable-tcl
    make --quiet sqlite3.c
    "$compiler" -O1 -w -fPIC -DSQLITE_OMIT_LOAD_EXTENSION -c sqlite3.c
    "$("$compiler" -print-prog-name=ar)" rcs libsqlite3.a sqlite3.o
  ) >&2
}
