#include <algorithm>
#include <array>

#include "diorama/walkthrough.hpp"
#include "fail.hpp"
#include "move_line.hpp"

namespace diorama {
namespace {

using explorer::line_of;

Value texts_of(const std::vector<Move>& moves, std::string Move::*form) {
  std::vector<Value> texts;
  texts.reserve(moves.size());
  for (const Move& move : moves) texts.emplace_back(move.*form);
  return Value::list(std::move(texts));
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

// A name may hold a line break, and what follows it must not be taken for a move.
std::string comment(std::string text) {
  std::ranges::replace_if(
      text, [](char c) { return c == '\n' || c == '\r'; }, ' ');
  return "# " + text + '\n';
}

std::string verdict_in_words(const Exploration& found) {
  if (!found.winnable) return "It is not known whether the story can be won.";
  if (!*found.winnable) return "The story cannot be won.";
  return fmt::format("The story can be won in {}.", counted(found.solution.size(), "move"));
}

std::string stop_in_words(SearchStop stop) {
  if (stop == SearchStop::host_rules) return "It needs its host's rules: explore it from the host.";
  if (stop == SearchStop::cancelled) return "The search is incomplete: it was cancelled.";
  return fmt::format("The search is incomplete: it ran out of {}.", to_string(stop));
}

std::string solution_lines(const std::vector<Move>& solution) {
  std::size_t width = 0;
  for (const Move& move : solution) width = std::max(width, line_of(move).size());
  std::string lines;
  for (const Move& move : solution) {
    lines += move.words == move.text
                 ? line_of(move) + '\n'
                 : fmt::format("{:{}}  {}", line_of(move), width, comment(move.words));
  }
  return lines + "expect won\n";
}

std::string dead_end_lines(const Exploration& found) {
  if (found.dead_ends.empty()) return found.complete() ? comment("It has no dead ends.") : "";
  std::string lines;
  for (const DeadEnd& dead_end : found.dead_ends) {
    if (dead_end.moves.empty()) continue;
    lines += comment(fmt::format("Dead end: \"{}\" loses the game at move {}.",
                                 dead_end.moves.back().words, dead_end.moves.size()));
    for (const Move& move : dead_end.moves) lines += comment("    " + move.words);
  }
  return lines;
}

}  // namespace

std::string_view to_string(SearchStop stop) noexcept {
  constexpr std::array<std::string_view, 6> kNames{"none", "states",    "memory",
                                                   "time", "cancelled", "host_rules"};
  return kNames[static_cast<std::size_t>(stop)];
}

Value to_value(const Exploration& exploration) {
  std::vector<Value> dead_ends;
  for (const auto& [moves] : exploration.dead_ends) {
    dead_ends.push_back(Value::map({{"moves", texts_of(moves, &Move::text)},
                                    {"words", texts_of(moves, &Move::words)},
                                    {"luck", texts_of(moves, &Move::luck)},
                                    {"losing_move", moves.empty() ? Value() : moves.back().text}}));
  }
  const auto& left_out = exploration.left_out;
  return Value::map({
      {"winnable", exploration.winnable ? Value(*exploration.winnable) : Value()},
      {"complete", exploration.complete()},
      {"solution", texts_of(exploration.solution, &Move::text)},
      {"words", texts_of(exploration.solution, &Move::words)},
      {"luck", texts_of(exploration.solution, &Move::luck)},
      {"dead_ends", Value::list(std::move(dead_ends))},
      {"exhaustive", exploration.exhaustive},
      {"stopped", exploration.complete() ? Value() : to_string(exploration.stopped)},
      {"left_out", Value::list(std::vector<Value>(left_out.begin(), left_out.end()))},
      {"states", exploration.effort.states},
      {"transitions", exploration.effort.transitions},
  });
}

Result<std::string> write_walkthrough(const Exploration& exploration) {
  return guarded([&] {
    std::string text = comment(verdict_in_words(exploration));
    if (exploration.winnable.value_or(false)) text += solution_lines(exploration.solution);
    text += dead_end_lines(exploration);
    if (!exploration.complete()) text += comment(stop_in_words(exploration.stopped));
    text += comment(fmt::format("Searched {}.", counted(exploration.effort.states, "state")));
    for (const std::string& note : exploration.left_out) text += comment("Left out: " + note);
    return text;
  });
}

}  // namespace diorama
