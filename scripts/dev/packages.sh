# shellcheck shell=bash
# The commands of ./dev that make the C and C++ packages, and use every package as its users do.

command_package() {
  command_build diorama_shared diorama_static diorama_program
  local generators=TGZ
  if command -v dpkg >/dev/null; then
    need dpkg-dev file
    generators+=';DEB'
  fi
  rm -f build/dist/diorama_*.deb build/dist/diorama-*-"$(uname -m)".tar.gz
  (cd build && cpack -G "$generators" -D CPACK_OUTPUT_FILE_PREFIX="$PWD/dist" >&2)
}

command_consumers() {
  (($# > 0)) || set -- deb tarball fetchcontent wheel pip pyright npm nuget luajit rust
  need "${BUILD_PACKAGES[@]}" git pkgconf
  local route
  for route; do
    case $route in
      wheel | pip) need_python_tools ;;
      pyright) need_pyright ;;
      nuget)
        need_dotnet
        need mono-devel wine wine64
        need_windows_dotnet
        ;;
      luajit) need luajit ;;
      rust)
        need bindgen
        command -v rustc >/dev/null || need rustc
        ;;
    esac
  done
  scripts/consumers "$@"
}

lint_packages() { shellcheck scripts/consumers; }
