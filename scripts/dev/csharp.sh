# shellcheck shell=bash
# The commands of ./dev that build, test, lint and pack the C# binding.

# Leaves build-portable/lib/libdiorama.so, which needs only the C library. conda-forge's compiler
# links to an old one, so that the result runs on older systems than this.
build_portable_library() (
  local tools=$PWD/build-portable/tools source_options
  if command -v micromamba >/dev/null; then
    [[ -d $tools ]] || micromamba create --yes --quiet --prefix "$tools" -c conda-forge \
      gxx_impl_linux-64=13 sysroot_linux-64=2.28 >&2
    export CC=$tools/bin/x86_64-conda-linux-gnu-gcc CXX=$tools/bin/x86_64-conda-linux-gnu-g++
  fi
  dependency_sources fmt tl-expected nlohmann_json utf8cpp utf8proc ZLIB pugixml
  static_sqlite "$PWD/build-portable/sqlite" "${CC:-cc}"
  configure build-portable "${source_options[@]}" -DDIORAMA_BUILD_{PROGRAM,EXAMPLES,TESTS}=OFF \
    -DCMAKE_DISABLE_FIND_PACKAGE_{fmt,utf8proc,ZLIB,pugixml}=ON -Wno-dev --no-warn-unused-cli \
    -DCMAKE_SHARED_LINKER_FLAGS='-static-libstdc++ -static-libgcc -Wl,--no-undefined'
  compile build-portable diorama_shared
)

build_windows_library() {
  configure_for_windows
  compile build-windows diorama_shared
}

# The SDK comes from conda-forge unless one is on the PATH. Later ones than 8 must download the
# reference assemblies of .NET Standard.
need_dotnet() {
  export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 DOTNET_LTTNG=0 MSBUILDDISABLENODEREUSE=1 \
    DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1 DOTNET_GENERATE_ASPNET_CERTIFICATE=false \
    UseSharedCompilation=false
  if command -v micromamba >/dev/null; then
    export DOTNET_ROOT=$PWD/build/dotnet/lib/dotnet
    [[ -x $DOTNET_ROOT/dotnet ]] ||
      micromamba create --yes --quiet --prefix "$PWD/build/dotnet" -c conda-forge dotnet-sdk=8.0 >&2
    PATH=$DOTNET_ROOT:$PATH
  elif ! command -v dotnet >/dev/null; then
    echo "dev: put the .NET 8 SDK's dotnet, or micromamba, on the PATH" >&2
    return 1
  fi
}

need_windows_dotnet() {
  if [[ ! -d build-windows/dotnet ]] && command -v micromamba >/dev/null; then
    micromamba create --yes --quiet --prefix "$PWD/build-windows/dotnet" -c conda-forge \
      --platform win-64 --no-deps dotnet-runtime=8.0 >&2
  fi
}

generate_csharp() {
  need python3
  PYTHONPATH=bindings python3 bindings/csharp/generator/write_csharp.py build/csharp/generated
  python3 bindings/csharp/tests/extract_samples.py docs/csharp.md build/csharp/Manual.g.cs
}

# The analysers run as part of it, and a warning is an error.
build_csharp_tests() {
  need_dotnet
  generate_csharp
  dotnet build bindings/csharp/tests --configuration Release --verbosity quiet >&2
}

command_csharp() {
  command_build diorama_shared
  build_csharp_tests
  LD_LIBRARY_PATH=$PWD/build/lib \
    dotnet build/csharp/bin/Diorama.Tests/release/Diorama.Tests.dll . "$@"
}

# add_native_library BUILD FILE RUNTIME STRIP: puts it, and its licences, with what is to be packed.
add_native_library() {
  local payload=build/csharp/payload
  install -D --strip --strip-program="$4" -t "$payload/runtimes/$3/native" "$1/$2"
  install -D -m 644 -t "$payload/licences" "$1"/licences/*
}

command_nuget() {
  need_dotnet
  generate_csharp
  build_portable_library
  build_windows_library
  rm -rf build/csharp/payload build/dist/Diorama.Net.*.nupkg
  add_native_library build-portable lib/libdiorama.so linux-x64 strip
  add_native_library build-windows bin/diorama.dll win-x64 x86_64-w64-mingw32-strip
  dotnet pack bindings/csharp/src --verbosity quiet --output build/dist >&2
}

# Not on the whole checkout: it would search the build folders, and follow Wine's link to the root.
dotnet_format() {
  local folder
  need_dotnet
  for folder in bindings/csharp examples; do dotnet format whitespace "$folder" --folder "$@"; done
}

format_csharp() { dotnet_format; }

lint_csharp() {
  dotnet_format --verify-no-changes
  build_csharp_tests
}
