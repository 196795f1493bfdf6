#include <algorithm>
#include <array>

#include "diorama/walkthrough.hpp"
#include "excerpt.hpp"
#include "fail.hpp"
#include "move_line.hpp"

namespace diorama {
namespace {

using explorer::counted;
using explorer::line_of;
using explorer::texts_of;

std::string comment(std::string text) { return "# " + explorer::on_one_line(std::move(text)); }

std::string verdict_in_words(const Exploration& found) {
  if (!found.winnable) return "It is not known whether the story can be won.";
  if (!*found.winnable) return "The story cannot be won.";
  return fmt::format("The story can be won in {}{}.", counted(found.solution.size(), "move"),
                     found.shortest ? "" : ", and perhaps in fewer");
}

std::string stop_in_words(SearchStop stop) {
  switch (stop) {
    case SearchStop::host_rules:
      return "It needs its host's rules: explore it from the host.";
    case SearchStop::cancelled:
      return "The search is incomplete: it was cancelled.";
    case SearchStop::first_win:
      return "The search stopped at its first win, and did not look for dead ends.";
    case SearchStop::too_large:
      return "The search is incomplete: the story has too many states to try them all.";
    case SearchStop::unlisted:
      return "The search is incomplete: some moves have too many outcomes to try them all.";
    default:
      return fmt::format("The search is incomplete: it ran out of {}.", to_string(stop));
  }
}

std::string move_lines(const std::vector<Move>& solution) {
  std::size_t width = 0;
  for (const Move& move : solution) width = std::max(width, line_of(move).size());
  std::string lines;
  for (const Move& move : solution) {
    lines += move.words == move.text
                 ? line_of(move) + '\n'
                 : fmt::format("{:{}}  {}", line_of(move), width, comment(move.words));
  }
  return lines;
}

// Only the last few moves, and none that the solution starts with.
std::string steps_to(const std::vector<Move>& moves, const std::vector<Move>& solution) {
  constexpr std::size_t kMostShown = 5;
  const auto shared =
      static_cast<std::size_t>(std::ranges::mismatch(moves, solution).in1 - moves.begin());
  const std::size_t first = std::max(std::min(shared, moves.size() - 1),
                                     moves.size() - std::min(moves.size(), kMostShown));
  std::string lines;
  if (first > 0)
    lines += comment(fmt::format("    after {}{}:", counted(first, "move"),
                                 first <= shared ? " of the win" : ""));
  for (const Move& move : std::span(moves).subspan(first))
    lines +=
        comment(fmt::format("    {}{}", move.words, move.luck.size() > 1 ? ' ' + move.luck : ""));
  return lines;
}

std::string dead_end_lines(const Exploration& found) {
  if (found.dead_ends.empty()) return found.complete() ? comment("It has no dead ends.") : "";
  std::string lines;
  for (const auto& [moves, ending, reason] : found.dead_ends) {
    if (moves.empty() && !reason.empty()) lines += comment(fmt::format("Why: {}.", reason));
    if (moves.empty()) continue;
    const std::string_view words = moves.back().words;
    if (ending) {
      lines += comment(
          fmt::format("Ending: \"{}\" ends the story at move {}{}.", words, moves.size(),
                      ending->name.empty() ? "" : fmt::format(", as \"{}\"", ending->name)));
    } else {
      lines += comment(fmt::format("Dead end: \"{}\" loses the game at move {}{}{}.", words,
                                   moves.size(), reason.empty() ? "" : ": ", reason));
    }
    lines += steps_to(moves, found.solution);
  }
  return lines;
}

std::string progress_lines(const Exploration& found) {
  std::string lines;
  if (!found.furthest.empty()) {
    lines += comment(
        fmt::format("The play that came furthest has {}:", counted(found.furthest.size(), "move")));
    lines += move_lines(found.furthest);
  }
  const std::vector<std::string>& rooms = found.never_reached;
  if (rooms.empty()) return lines;
  return lines +
         comment(fmt::format("Never reached: {}.",
                             listing(rooms.size(), "; ", [&](std::size_t i) { return rooms[i]; })));
}

}  // namespace

std::string_view to_string(SearchStop stop) noexcept {
  constexpr std::array<std::string_view, 9> kNames{"none",      "states",    "memory",
                                                   "time",      "cancelled", "host_rules",
                                                   "first_win", "too_large", "unlisted"};
  return kNames[static_cast<std::size_t>(stop)];
}

Value to_value(const Exploration& exploration) {
  std::vector<Value> dead_ends;
  for (const auto& [moves, ending, reason] : exploration.dead_ends) {
    dead_ends.push_back(Value::map({{"moves", texts_of(moves, &Move::text)},
                                    {"words", texts_of(moves, &Move::words)},
                                    {"luck", texts_of(moves, &Move::luck)},
                                    {"silent", !ending},
                                    {"ending", ending ? Value(ending->name) : Value()},
                                    {"reason", reason},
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
      {"shortest", exploration.shortest},
      {"needs_luck", exploration.needs_luck},
      {"furthest", texts_of(exploration.furthest, &Move::text)},
      {"never_reached",
       Value::list({exploration.never_reached.begin(), exploration.never_reached.end()})},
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
    if (exploration.needs_luck)
      text += comment("This win needs luck: chances must fall as the marks after its moves say.");
    if (exploration.winnable.value_or(false))
      text += move_lines(exploration.solution) + "expect won\n";
    text += dead_end_lines(exploration) + progress_lines(exploration);
    if (!exploration.complete()) text += comment(stop_in_words(exploration.stopped));
    text += comment(fmt::format("Searched {}.", counted(exploration.effort.states, "state")));
    for (const std::string& note : exploration.left_out) text += comment("Left out: " + note);
    return text;
  });
}

}  // namespace diorama
