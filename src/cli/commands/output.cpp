#include <cstdio>
#include <filesystem>

#include "command.hpp"
#include "fail.hpp"
#include "io/files.hpp"

namespace diorama::cli {

void print(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size()) {
    fail(ErrorCode::io, "cannot write to standard output");
  }
}

void print_json(const JsonWriter& json) {
  print(json.text());
  print("\n");
}

void print_json(const Value& value) {
  JsonWriter out(JsonWriter::Style::spaced);
  out.value(value);
  print_json(out);
}

namespace {

// Whether both open as one tool's products do: with an SVG's namespace, or a schema's dialect.
bool is_same_product(std::string_view old_text, std::string_view new_text) {
  const auto opening = [](std::string_view text) {
    constexpr std::string_view kAddress = "\"http://";
    const std::size_t address = text.find(kAddress);
    return address == std::string_view::npos ? "" : text.substr(0, text.find('"', address + 1));
  };
  return !opening(new_text).empty() && opening(old_text) == opening(new_text);
}

}  // namespace

CLI::Option* Output::declare(CLI::App& command, const std::string& help) {
  CLI::Option* output = command.add_option("-o,--output", path_, help);
  command.add_flag("--force", force_, "Replace the output, whatever it holds")->needs(output);
  return output;
}

void Output::write(std::string_view text, Kind kind, const std::string& input) const {
  if (path_.empty()) return print(text);
  const std::filesystem::path target = io::native_path(path_);
  std::error_code missing;
  if (!input.empty() && std::filesystem::equivalent(target, io::native_path(input), missing)) {
    fail(ErrorCode::conflict, "{} is the file that was read; choose another for the output", path_);
  }
  if (!force_ && std::filesystem::is_regular_file(target, missing)) {
    const std::string old = must(read_file(path_));
    if (!old.empty() && old != text && !(kind == Kind::derived && is_same_product(old, text))) {
      fail(ErrorCode::conflict, "{} is there already; choose another name, or give --force", path_);
    }
  }
  must(write_file(path_, text));
}

std::string printable(std::string_view text) {
  std::string shown;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const auto byte = [&](std::size_t at) {
      return at < text.size() ? static_cast<unsigned char>(text[at]) : 0U;
    };
    // U+0080 to U+009F are controls too, and UTF-8 writes each as 0xc2 and its number.
    const bool c1 = byte(i) == 0xc2 && byte(i + 1) / 0x20 == 0x80 / 0x20;
    if (c1 || byte(i) < ' ' || byte(i) == 0x7f) {
      shown += fmt::format("\\x{:02x}", byte(c1 ? ++i : i));
    } else {
      shown += text[i];
    }
  }
  return shown;
}

std::string printable_lines(std::string_view text) {
  std::string shown;
  for (std::size_t end = 0; (end = text.find("\n  ")) != std::string_view::npos;) {
    shown += printable(text.substr(0, end)) + '\n';
    text.remove_prefix(end + 1);
  }
  return shown + printable(text);
}

}  // namespace diorama::cli
