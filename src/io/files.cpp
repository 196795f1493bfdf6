#include "io/files.hpp"

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <memory>
#include <system_error>

#include "digest.hpp"
#include "diorama/persist.hpp"
#include "diorama/text.hpp"
#include "fail.hpp"
#include "io/platform.hpp"

namespace diorama {
namespace {

namespace fs = std::filesystem;
using io::Access;
using io::fail_io;
using io::native_path;

struct CloseFile {
  void operator()(std::FILE* file) const noexcept { (void)std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

void write_and_close(File file, std::string_view bytes, std::string_view path, bool durable) {
  const bool written = bytes.empty() || std::fwrite(bytes.data(), bytes.size(), 1, file.get()) == 1;
  if (!written || (durable && !io::flush_to_disk(file.get())) || std::fclose(file.release()) != 0) {
    fail_io("write", path);
  }
}

bool is_temporary_name(std::string_view name) {
  constexpr std::string_view kShape = ".diorama-################.tmp";
  return std::ranges::equal(name, kShape, [](char c, char wanted) {
    return wanted == '#' ? (c >= '0' && c <= '9') || (c >= 'a' && c <= 'f') : c == wanted;
  });
}

// A new file beside a target, which is removed again unless it takes the target's place.
class TemporaryFile {
 public:
  TemporaryFile(const fs::path& target, std::string_view shown) : folder_(target.parent_path()) {
    // Writers that were killed leave theirs behind. If one was only stopped, its rename now fails
    // and the old file stays.
    io::remove_stale_files(folder_, is_temporary_name);
    auto nonce =
        static_cast<std::uint64_t>(std::chrono::steady_clock::now().time_since_epoch().count());
    do {
      nonce = mix(nonce + 1);
      path_ = folder_ / fmt::format(".diorama-{:016x}.tmp", nonce);
      file.reset(io::open_file(path_, Access::create));
    } while (!file && errno == EEXIST);
    if (!file) fail_io("write", shown);
  }
  TemporaryFile(const TemporaryFile&) = delete;
  TemporaryFile& operator=(const TemporaryFile&) = delete;
  ~TemporaryFile() {
    file.reset();
    std::error_code ignored;
    if (!path_.empty()) fs::remove(path_, ignored);
  }

  void replace(const fs::path& target, std::string_view shown) {
    if (const auto problem = io::replace_file(path_, target, folder_)) {
      fail_io("write", shown, problem);
    }
    path_.clear();
  }

  File file;

 private:
  fs::path folder_;
  fs::path path_;
};

// Where a chain of links ends, whether or not a file is there yet.
fs::path past_links(fs::path path, std::string_view shown) {
  constexpr int kMostLinks = 40;
  std::error_code problem;
  for (int links = 0; fs::is_symlink(path, problem); ++links) {
    path = path.parent_path() / fs::read_symlink(path, problem);
    if (links == kMostLinks) problem = make_error_code(std::errc::too_many_symbolic_link_levels);
    if (problem) fail_io("write", shown, problem);
  }
  return path;
}

}  // namespace

void io::throw_if_out_of_memory(std::error_code problem) {
  if (problem == std::errc::not_enough_memory) throw std::bad_alloc();
}

void io::fail_io(std::string_view deed, std::string_view path, std::error_code problem) {
  throw_if_out_of_memory(problem);
  fail(ErrorCode::io, "cannot {} {}: {}", deed, path, problem.message());
}

fs::path io::native_path(std::string_view path) {
  if (path.empty() || path.find('\0') != std::string_view::npos ||
      find_invalid_utf8(path) != std::string_view::npos) {
    fail(ErrorCode::invalid_value, "a path must be UTF-8 and not empty, with no NUL");
  }
  return std::u8string(path.begin(), path.end());
}

std::string_view io::folder_of(std::string_view path) noexcept {
  constexpr std::string_view kSeparators = fs::path::preferred_separator == '/' ? "/" : "/\\";
  return path.substr(0, path.find_last_of(kSeparators) + 1);
}

std::string io::start_of_file(std::string_view path, std::size_t bytes) {
  const fs::path native = native_path(path);
  std::error_code missing;
  if (!fs::is_regular_file(native, missing)) return {};
  std::string start(bytes, '\0');
  const File file(open_file(native, Access::read));
  if (!file) throw_if_out_of_memory({errno, std::generic_category()});
  start.resize(file ? std::fread(start.data(), 1, bytes, file.get()) : 0);
  return start;
}

Result<std::string> read_file(std::string_view path, const Limits& limits) {
  return guarded([&] {
    const fs::path native = native_path(path);
    const File file(io::open_file(native, Access::read));
    if (!file) fail_io("read", path);
    // A pipe has no size, so the limit is checked while reading too.
    std::error_code no_size;
    const std::uintmax_t size = fs::file_size(native, no_size);
    const auto check = [&](std::uintmax_t bytes) {
      if (bytes <= limits.file_bytes) return;
      fail(ErrorCode::limit, "{} passes the limit file_bytes ({})", path, limits.file_bytes);
    };
    if (!no_size) check(size);
    constexpr std::size_t kChunk = 1U << 16U;
    std::string bytes;
    for (std::size_t want = no_size ? kChunk : static_cast<std::size_t>(size) + 1;; want = kChunk) {
      const std::size_t had = bytes.size();
      bytes.resize(had + want);
      bytes.resize(had + std::fread(&bytes[had], 1, want, file.get()));
      if (std::ferror(file.get()) != 0) fail_io("read", path);
      check(bytes.size());
      if (bytes.size() < had + want) return bytes;
    }
  });
}

Result<> write_file(std::string_view path, std::string_view bytes) {
  return guarded([&] {
    fs::path target = native_path(path);
    std::error_code missing;
    const fs::file_status old = fs::status(target, missing);
    // A rename would replace a device or a pipe.
    if (fs::exists(old) && !fs::is_regular_file(old)) {
      File file(io::open_file(target, Access::write));
      if (!file) fail_io("write", path);
      return write_and_close(std::move(file), bytes, path, false);
    }
    target = past_links(std::move(target), path);
    TemporaryFile temporary(target, path);
    if (const auto problem = io::inherit_access(temporary.file.get(), target)) {
      fail_io(problem == std::errc::permission_denied ? "write" : "keep the owner of", path,
              problem);
    }
    write_and_close(std::move(temporary.file), bytes, path, true);
    temporary.replace(target, path);
  });
}

}  // namespace diorama
