#include <algorithm>

#include "diorama/patch.hpp"
#include "fail.hpp"
#include "move_line.hpp"

namespace diorama {
namespace {

std::string line_for(const EntityMatch& match) {
  const std::string place = match.place.empty() ? "" : ", in " + match.place;
  return match.kind == EntityMatch::Kind::missing
             ? fmt::format("Not matched: {}{}.", match.name, place)
             : fmt::format("Matched by a guess: {}{}: {}.", match.name, place, match.why);
}

// Equal lines that follow each other are given once.
std::string without_repeats(const std::vector<std::string>& lines) {
  std::string text;
  for (auto line = lines.begin(); line != lines.end();) {
    const auto next =
        std::find_if(line, lines.end(), [&](const auto& each) { return each != *line; });
    text += explorer::on_one_line(next - line > 1 ? fmt::format("{} ({} times)", *line, next - line)
                                                  : *line);
    line = next;
  }
  return text;
}

std::string_view line_for(SearchStop stop) {
  if (stop == SearchStop::time) return "The time ran out; more may settle the unknown.\n";
  if (stop == SearchStop::cancelled) return "The trial was cancelled.\n";
  return stop == SearchStop::none ? ""
                                  : "The budget of states ran out; more may settle the unknown.\n";
}

std::string lines_for(const Stranding& stranding) {
  std::string lines = explorer::on_one_line(
      stranding.moves.empty()
          ? fmt::format("Stranded at the start: {}.", stranding.cause)
          : fmt::format("Stranded after {}: {}.", explorer::counted(stranding.moves.size(), "move"),
                        stranding.cause));
  std::vector<std::string> moves;
  moves.reserve(stranding.moves.size());
  for (const Move& move : stranding.moves)
    moves.push_back(fmt::format("    {}{}{}", move.words, move.luck.empty() ? "" : " ", move.luck));
  lines += without_repeats(moves);
  for (const std::string& note : stranding.notes)
    lines += explorer::on_one_line("  The restore notes: " + note);
  return lines;
}

}  // namespace

Value to_value(const PatchReport& report) {
  using explorer::texts_of;
  std::vector<Value> strandings;
  strandings.reserve(report.strandings.size());
  for (const auto& [moves, cause, notes] : report.strandings) {
    strandings.push_back(Value::map({{"moves", texts_of(moves, &Move::text)},
                                     {"words", texts_of(moves, &Move::words)},
                                     {"luck", texts_of(moves, &Move::luck)},
                                     {"cause", cause},
                                     {"notes", Value::list({notes.begin(), notes.end()})}}));
  }
  return Value::map(
      {{"winnable", report.winnable},
       {"stranded", report.stranded},
       {"already_lost", report.already_lost},
       {"unknown", report.unknown},
       {"maybe_stranded", report.maybe_stranded},
       {"unwinnable", report.unwinnable},
       {"noted", report.noted},
       {"strandings", Value::list(std::move(strandings))},
       {"unsure", to_value(RestoreReport{.unsure = report.unsure})["unsure"]},
       {"stopped", report.stopped == SearchStop::none ? Value() : to_string(report.stopped)}});
}

Result<std::string> write_report(const PatchReport& report) {
  return guarded([&] {
    const std::size_t all =
        report.winnable + report.stranded + report.already_lost + report.unknown;
    std::string text = fmt::format(
        "Tried {} of the old edition: {} can still be won, {} stranded, {} lost already, {} "
        "unknown.\n",
        explorer::counted(all, "state"), report.winnable, report.stranded, report.already_lost,
        report.unknown);
    if (report.unwinnable) text += "The new edition cannot be won, even from its start.\n";
    if (report.maybe_stranded > 0) {
      text += fmt::format("Lost in the new edition, and unknown in the old: {}.\n",
                          explorer::counted(report.maybe_stranded, "state"));
    }
    text += line_for(report.stopped);
    for (const Stranding& stranding : report.strandings) text += lines_for(stranding);
    std::vector<std::string> unsure;
    unsure.reserve(report.unsure.size());
    for (const EntityMatch& match : report.unsure) unsure.push_back(line_for(match));
    text += without_repeats(unsure);
    if (report.noted > 0)
      text += fmt::format("Restored with notes: {}.\n", explorer::counted(report.noted, "state"));
    return text;
  });
}

}  // namespace diorama
