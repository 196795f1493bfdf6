#include "open/read_options.hpp"

#include <algorithm>

#include "catalog/catalog.hpp"
#include "fail.hpp"
#include "io/files.hpp"

namespace diorama::opening {
namespace {

// A path that cannot be resolved cannot be read either, which gives the better message.
bool leaves_by_a_link(std::string_view folder, std::string_view file) {
  std::error_code unresolved;
  const auto resolved = [&](std::string_view path) {
    auto real = std::filesystem::canonical(std::u8string(path.begin(), path.end()), unresolved);
    io::throw_if_out_of_memory(unresolved);
    return real;
  };
  const std::filesystem::path outer = resolved(folder.empty() ? "." : folder);
  const std::filesystem::path inner = resolved(file);
  return !unresolved &&
         std::mismatch(outer.begin(), outer.end(), inner.begin(), inner.end()).first != outer.end();
}

// The bytes of the file at `path` from the folder of the file `source`.
std::string read_beside(std::string_view source, std::string_view path,
                        const OpenOptions& options) {
  const std::string folder(io::folder_of(source));
  const std::string whole = folder + std::string(path);
  if (options.read_file) return must(options.read_file(whole));
  if (leaves_by_a_link(folder, whole)) {
    fail(ErrorCode::invalid_value,
         "the pack \"{}\" is a link that leads out of the source's folder", path);
  }
  return must(read_file(whole, options.limits));
}

}  // namespace

std::string bytes_of(std::string_view path, const OpenOptions& options) {
  return must(options.read_file ? options.read_file(path) : read_file(path, options.limits));
}

ReadOptions read_options(std::string_view name, const OpenOptions& options) {
  ReadOptions reading{
      .world = {.limits = options.limits, .log = options.log},
      .add_pack =
          [&options](const Registry::Ptr& registry, std::string_view pack) {
            return guarded([&] { return catalog::add_pack(registry, pack, options.packs); });
          },
      .name = std::string(name)};
  if (!name.empty() || options.read_file) {
    reading.read_beside = [name, &options](std::string_view path) {
      return guarded([&] { return read_beside(name, path, options); });
    };
  }
  return reading;
}

}  // namespace diorama::opening
