#include "diorama/text.hpp"
#include "expectations.hpp"
#include "fail.hpp"
#include "io/encoding.hpp"
#include "json/document.hpp"
#include "move_line.hpp"
#include "walkthrough_player.hpp"

namespace diorama::explorer {
namespace {

using Kind = WalkthroughLine::Kind;

// A comment starts a line, or stands between spaces outside any quotes.
std::string_view without_comment(std::string_view line) {
  line = trim(line);
  bool quoted = false;
  for (std::size_t i = 0; i < line.size(); ++i) {
    if (line[i] == '\\')
      ++i;
    else if (line[i] == '"')
      quoted = !quoted;
    else if (line[i] == '#' && (i == 0 || (!quoted && line.substr(i - 1, 3) == " # "))) {
      return trim(line.substr(0, i));
    }
  }
  return line;
}

void require_text(std::string_view text, std::string_view name) {
  const auto bad = io::find_bad_text(text);
  if (!bad) return;
  const Position place = io::Lines().position(text, bad->offset);
  throw Error(ErrorCode::invalid_value, fmt::format("{}:{}: {}", name, place.line, bad->problem),
              place);
}

void read_line(std::string_view text, WalkthroughLine& line) {
  if (take_prefix(text, "expect ")) {
    line.kind = Kind::expectation;
    line.claim = text;
    return;
  }
  if (take_prefix(text, "refuse ")) {
    const std::size_t colon = text.rfind(": ");
    if (colon == std::string_view::npos)
      fail(ErrorCode::bad_request, "a refusal is written like: refuse open(you, gate): locked");
    line.kind = Kind::refusal;
    line.claim = trim(text.substr(colon + 1));
    text = text.substr(0, colon);
  }
  line.move = move_in(text);
}

std::vector<WalkthroughLine> read_lines(std::string_view text, std::string_view name) {
  std::vector<WalkthroughLine> lines;
  for (std::uint32_t number = 1; !text.empty(); ++number) {
    const std::size_t end = text.find_first_of("\r\n");
    const std::string_view stated = without_comment(text.substr(0, end));
    text = end == std::string_view::npos
               ? ""
               : text.substr(end + (text.substr(end, 2) == "\r\n" ? 2 : 1));
    if (stated.empty()) continue;
    WalkthroughLine& line =
        lines.emplace_back(WalkthroughLine{fmt::format("{}:{}", name, number), {number, 1}});
    at_line(line, [&] { read_line(stated, line); });
  }
  if (lines.empty()) fail(ErrorCode::expectation, "{}: it has no moves and no expectations", name);
  return lines;
}

std::vector<WalkthroughLine> read_report(const Value& report, std::string_view name) {
  if (!report["winnable"].as_bool() || report["solution"].kind() != Value::Kind::list)
    fail(ErrorCode::expectation, "{}: it is not an exploration that found a solution", name);
  const std::span<const Value> luck = report["luck"].items();
  std::vector<WalkthroughLine> lines;
  for (const Value& move : report["solution"].items()) {
    const std::size_t at = lines.size();
    lines.push_back({.place = fmt::format("{}: move {}", name, at + 1),
                     .move = {.text = std::string(move.as_string()),
                              .luck = std::string(at < luck.size() ? luck[at].as_string() : "")}});
  }
  lines.push_back({.place = std::string(name), .kind = Kind::expectation, .claim = "won"});
  return lines;
}

}  // namespace

std::vector<WalkthroughLine> read_walkthrough(std::string_view bytes, std::string_view name,
                                              const Limits& limits) {
  if (bytes.size() > limits.file_bytes)
    fail(ErrorCode::limit, "{} passes the limit file_bytes ({})", name, limits.file_bytes);
  std::string converted;
  const std::string_view text = io::decode(bytes, converted);
  require_text(text, name);
  if (!trim(text).starts_with('{') && !trim(text).starts_with('/')) return read_lines(text, name);
  return read_report(JsonDocument(text, {name, limits, ErrorCode::invalid_value}).root().value(),
                     name);
}

}  // namespace diorama::explorer
