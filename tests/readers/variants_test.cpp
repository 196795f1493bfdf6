#include <algorithm>

#include "diorama/store.hpp"
#include "readers.hpp"

namespace diorama::test {
namespace {

// With a byte-order mark, as Notepad writes it.
std::string in_utf16(std::string_view text, bool little) {
  std::u16string units = u"\ufeff";
  while (!text.empty()) {
    const std::u16string_view wide = text.starts_with("é")   ? u"é"
                                     : text.starts_with("🌳") ? u"🌳"
                                                             : u"";
    units +=
        wide.empty() ? std::u16string(1, static_cast<char16_t>(text[0])) : std::u16string(wide);
    text.remove_prefix(std::max<std::size_t>(wide.size() * 2, 1));
  }
  std::string bytes;
  for (const char16_t unit : units) {
    bytes += static_cast<char>(little ? unit % 256 : unit / 256);
    bytes += static_cast<char>(little ? unit / 256 : unit % 256);
  }
  return bytes;
}

std::uint32_t line_of(std::string_view text, std::string_view part) {
  return static_cast<std::uint32_t>(std::ranges::count(text.substr(0, text.find(part)), '\n') + 1);
}

// A line for each object, in a file that had them all on one.
std::string on_many_lines(const Reader& reader) {
  return reader.is_json ? with_each(reader.sample, "{\"", "{\n\"") : reader.sample;
}

TEST_CASE("every reader takes its file however an editor has saved it") {
  for (const Reader& reader : readers()) {
    CAPTURE(reader.name);
    const std::uint64_t clean = must(reader.read(reader.sample));
    const std::string text = on_many_lines(reader);
    const std::string crlf = with_each(text, "\n", "\r\n");
    std::vector<std::string> variants{
        "\xef\xbb\xbf" + text,          crlf,
        in_utf16(crlf, true),           in_utf16(text, false),
        with_each(text, "\n", " \t\n"), text.substr(0, text.find_last_not_of('\n') + 1)};
    if (reader.name != "exec") variants.push_back(with_each(text, "\n", "\r"));
    if (reader.is_json) {
      variants.push_back("// one, \"two\"\n" + with_each(text, "\n", "/* ] */ // }\n"));
      variants.push_back(with_each(text, "7]", "7,],").append("\n\n"));
      variants.push_back(text.substr(0, text.rfind('}')) + ",}");
    }
    for (const std::string& variant : variants) {
      CAPTURE(&variant - variants.data());
      const Result<std::uint64_t> read = reader.read(variant);
      CHECK(message_of(read) == "ok");
      CHECK(read.value_or(clean) == clean);
    }
  }
}

TEST_CASE("every reader takes what people type for what they mean") {
  for (const Reader& reader : readers()) {
    const std::uint64_t clean = must(reader.read(reader.sample));
    for (const auto& [from, to] : reader.respellings) {
      CAPTURE(reader.name, to);
      const Result<std::uint64_t> read = reader.read(with_each(reader.sample, from, to));
      CHECK(message_of(read) == "ok");
      CHECK(read.value_or(clean) == clean);
    }
  }
}

TEST_CASE("no reader guesses: each gives the line and the cause") {
  for (const Reader& reader : readers()) {
    auto ambiguities = reader.ambiguities;
    ambiguities.push_back({{"é", "\xe9"}, "Latin-1"});
    for (const auto& [change, cause] : ambiguities) {
      CAPTURE(reader.name, change.other);
      const std::string text = with_each(reader.sample, change.clean, change.other);
      const Result<std::uint64_t> read = reader.read(text);
      CHECK_THAT(message_of(read), Contains(std::string(cause)));
      if (!read) CHECK(read.error().position().line == line_of(reader.sample, change.clean));
    }
  }
}

TEST_CASE("lines are counted alike whatever ends them") {
  for (const char* end : {"\n", "\r\n", "\r"}) {
    const std::string text =
        with_each("{/* a\nb */\n\"diorama\": 1," + std::string(600, ' ') + "\n \"é\": 1, \"é\": 2}",
                  "\n", end);
    CHECK(message_of(open_memory(text)) == R"(4:10: this object already has "é", on line 4)");
  }
}

TEST_CASE("a store's path need not be ASCII") {
  if (!Store::available()) return;
  const ScratchFolder folder;
  const std::string path = folder.file("sauvegardé 保存 🌳#.db");
  must(Store::create(path, sample_game()));
  CHECK(must(Store::read(path)).hash() == sample_game().hash());
}

}  // namespace
}  // namespace diorama::test
