#include "diorama/check.hpp"

#include <algorithm>
#include <tuple>

#include "accepted.hpp"
#include "check/checked_file.hpp"
#include "check/wording.hpp"
#include "formats/formats.hpp"
#include "goal_warnings.hpp"
#include "open/read_options.hpp"
#include "rule_warnings.hpp"
#include "stale_warnings.hpp"
#include "suggestion_budget.hpp"
#include "warnings.hpp"

namespace diorama {
namespace checking {
namespace {

void refresh(EntityWarnings& known, StaleWarnings stale, const WorldModel& world,
             const formats::SourceNotes& notes) {
  if (!stale.of_play && !stale.of_namesakes) return;
  Warnings warnings(world, notes);
  if (stale.of_play) {
    warn_of_dead_ends(warnings);
    warn_of_passages(warnings);
    warn_of_missing_traits(warnings);
    known.of_play = warnings.take();
  }
  if (stale.of_namesakes) {
    warn_of_lookalikes(warnings);
    warn_of_keyless_twins(warnings, notes.entities);
    known.of_namesakes = warnings.take();
  }
}

// Those, and the warnings about rules.
std::vector<Finding> all_warnings(const EntityWarnings& known, const WorldModel& world,
                                  const formats::SourceNotes& notes, const JsonDocument* json) {
  std::vector<Finding> all = known.of_play;
  all.insert(all.end(), known.of_namesakes.begin(), known.of_namesakes.end());
  if (notes.problems.empty()) warn_of_rules(world, json, all);
  return all;
}

void parse(CheckedFile& file, const JsonOptions& options, const CheckedFile* earlier) {
  const JsonDocument* old = earlier != nullptr && earlier->json ? &*earlier->json : nullptr;
  // `read_world` finds the words for a failure.
  (void)accepted(guarded([&] { file.json.emplace(file.bytes, options, old); }));
}

void read_world(CheckedFile& file, std::string_view name, const OpenOptions& options) {
  const Json root = file.json ? file.json->root() : Json();
  if (root[formats::kSourceMark] && !root[formats::kSaveMark]) {
    file.world =
        formats::read_source(*file.json, opening::read_options(name, options), &file.notes);
    return;
  }
  // Any other file opens whole or not at all, and `open` has the words for why.
  OpenOptions reporting = options;
  reporting.report = &file.report;
  file.world = must(open_memory(file.bytes, reporting));
}

// Where each entity of a save is written, sorted by entity. Every kind lists them by ID.
std::vector<Mention> saved_entities(const CheckedFile& file) {
  std::vector<Mention> entries;
  const Json root = file.json->root();
  for (const Json part : {root["played"], root["opened"], root}) {
    if (!part["entities"].is(JsonKind::array)) continue;
    for (const Json entry : part["entities"].items()) {
      if (!entry["id"].is(JsonKind::string)) continue;
      // A legacy ID that had to change has become the key.
      const Entity keyed = file.world->by_key(entry["id"].string());
      entries.push_back({entry, keyed ? keyed : file.world->by_id(entry["id"].string())});
    }
  }
  std::ranges::stable_sort(entries, {}, &Mention::entity);
  return entries;
}

void place_warnings(const CheckedFile& file, std::vector<Finding>& warnings) {
  const std::vector<Mention> written =
      file.report.format == Format::source ? file.notes.entities : saved_entities(file);
  for (Finding& warning : warnings) {
    const auto at = std::ranges::lower_bound(written, warning.entity, {}, &Mention::entity);
    if (warning.entity && at != written.end() && at->entity == warning.entity)
      warning.position = file.json->position(at->json.offset());
  }
}

}  // namespace

CheckedFile::CheckedFile(std::string content, std::string_view name, const OpenOptions& options,
                         const CheckedFile* earlier)
    : bytes(std::move(content)) {
  parse(*this, {name, options.limits}, earlier);
  SuggestionBudget budget;
  if (json && earlier != nullptr)
    world = formats::reread_source(*json, earlier->notes, options.limits, notes);
  keeps_entities = world.has_value();
  // What a vain try has spent must not cost a finding its suggestion.
  if (!keeps_entities) budget.renew();
  if (!keeps_entities && !formats::tolerate(&notes, [&] { read_world(*this, name, options); })) {
    notes.entities.clear();
    notes.references.clear();
    notes.unfinished.reset();
  }
  if (world) {
    StaleWarnings stale;
    if (keeps_entities && earlier->world && earlier->notes.problems.empty() &&
        notes.problems.empty()) {
      warnings = earlier->warnings;
      stale = stale_warnings(*earlier->world, *world);
    }
    refresh(warnings, stale, *world, notes);
    findings = all_warnings(warnings, *world, notes, json ? &*json : nullptr);
    place_warnings(*this, findings);
    warn_of_goal(*world, notes, &*json, findings);
  }
  // After this, finding a position writes nothing, so any number of threads may do it.
  if (json) (void)json->position(json->text().size());
  for (const auto& [error, entity] : notes.problems) {
    findings.push_back(error_finding(error, world ? &*world : nullptr, entity));
  }
  for (Finding& finding : findings) {
    if (finding.file.empty()) finding.file = name;
  }
  std::ranges::stable_sort(findings, [&](const Finding& a, const Finding& b) {
    return std::tuple(a.file == name, std::string_view(a.file), a.position.line, a.position.column,
                      a.severity) < std::tuple(b.file == name, std::string_view(b.file),
                                               b.position.line, b.position.column, b.severity);
  });
}

}  // namespace checking

std::string_view to_string(Severity severity) noexcept {
  return severity == Severity::error ? "error" : "warning";
}

Result<std::vector<Finding>> check_file(std::string_view path, const OpenOptions& options) {
  return guarded(
      [&] { return must(check_memory(opening::bytes_of(path, options), options, path)); });
}

Result<std::vector<Finding>> check_memory(std::string_view bytes, const OpenOptions& options,
                                          std::string_view name) {
  return guarded([&] {
    std::vector<Finding> findings =
        checking::CheckedFile(std::string(bytes), name, options).findings;
    for (Finding& finding : findings) finding.entity = {};
    return findings;
  });
}

Result<std::vector<Finding>> check_world(const WorldModel& world) {
  return guarded([&] {
    const SuggestionBudget budget;
    checking::EntityWarnings warnings;
    checking::refresh(warnings, {}, world, {});
    std::vector<Finding> findings = checking::all_warnings(warnings, world, {}, nullptr);
    checking::warn_of_goal(world, {}, nullptr, findings);
    return findings;
  });
}

}  // namespace diorama
