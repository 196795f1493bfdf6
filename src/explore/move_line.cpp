#include "move_line.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "diorama/text.hpp"
#include "json/document.hpp"
#include "json/writer.hpp"

namespace diorama::explorer {
namespace {

constexpr std::string_view kLuckMark = " !";

bool needs_quotes(std::string_view text) {
  return text.empty() || trim(text) != text || text.starts_with("expect ") ||
         text.starts_with("refuse ") || text.front() == '{' || text.front() == '/' ||
         text.find(kLuckMark) != std::string_view::npos ||
         text.find_first_of("\"#\\\r\n") != std::string_view::npos ||
         std::ranges::any_of(text, [](char c) { return static_cast<unsigned char>(c) < ' '; });
}

std::size_t end_of_quotes(std::string_view line) {
  std::size_t at = 1;
  while (at < line.size() && line[at] != '"') at += line[at] == '\\' ? 2U : 1U;
  return std::min(at + 1, line.size());
}

}  // namespace

std::string line_of(const Move& move) {
  JsonWriter quoted;
  quoted.string(move.text);
  std::string line(needs_quotes(move.text) ? quoted.text() : move.text);
  return move.luck.empty() ? line : line + ' ' + move.luck;
}

Value texts_of(const std::vector<Move>& moves, std::string Move::*form) {
  std::vector<Value> texts;
  texts.reserve(moves.size());
  for (const Move& move : moves) texts.emplace_back(move.*form);
  return Value::list(std::move(texts));
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string on_one_line(std::string text) {
  std::ranges::replace_if(
      text, [](char c) { return c == '\n' || c == '\r'; }, ' ');
  return text + '\n';
}

Move move_in(std::string_view line) {
  const bool is_quoted = line.starts_with('"');
  const std::size_t end =
      is_quoted ? end_of_quotes(line) : std::min(line.find(kLuckMark), line.size());
  Move move{.text = std::string(trim(line.substr(0, end))),
            .luck = std::string(trim(line.substr(end)))};
  if (is_quoted) {
    const JsonDocument json(line.substr(0, end), {.malformed = ErrorCode::bad_request});
    move.text = json.root().string();
  }
  return move;
}

}  // namespace diorama::explorer
