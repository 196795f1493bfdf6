// Tells whether an edit lies within one entity, and carries a source's notes over it.

#include <algorithm>
#include <array>

#include "accepted.hpp"
#include "formats/source_notes.hpp"
#include "source_reader.hpp"

namespace diorama::formats {
namespace {

using Mention = SourceNotes::Mention;

// What decides the IDs and the places of other entities too.
constexpr std::array<std::string_view, 5> kFarReaching{"key", "id", "type", "proto", "contents"};

// An entity's object in two versions of a document, which differ only inside it.
class EditedObject {
 public:
  EditedObject(Json before, const JsonDocument& document) noexcept
      : document_(document),
        before_(before),
        after_(&document, before.index()),
        old_contents_(before["contents"]),
        new_contents_(after_["contents"]) {}

  [[nodiscard]] bool reaches_others() const {
    return !std::ranges::all_of(kFarReaching, [&](std::string_view member) {
      return before_[member].says_same_as(after_[member]);
    });
  }

  /// The same mentions in the new version, without those in the object's own fields.
  [[nodiscard]] std::vector<Mention> carried(const std::vector<Mention>& mentions) const {
    std::vector<Mention> kept;
    kept.reserve(mentions.size());
    for (const auto& [json, entity] : mentions) {
      std::uint32_t index = json.index();
      if (old_contents_.holds(json)) {
        index = index - old_contents_.index() + new_contents_.index();
      } else if (index >= before_.end_index()) {
        index = index - before_.end_index() + after_.end_index();
      } else if (index > before_.index()) {
        continue;
      }
      kept.push_back({{&document_, index}, entity});
    }
    return kept;
  }

 private:
  const JsonDocument& document_;
  Json before_;
  Json after_;
  Json old_contents_;
  Json new_contents_;
};

}  // namespace

std::optional<WorldModel> reread_source(const JsonDocument& document, const SourceNotes& earlier,
                                        const Limits& limits, SourceNotes& notes) {
  if (!earlier.unfinished) return std::nullopt;
  // Up to the parsed part both versions number their tokens alike. The last to hold it is
  // innermost.
  const std::uint32_t part = document.parsed_part().index();
  const auto holder =
      std::find_if(earlier.entities.rbegin(), earlier.entities.rend(), [&](const Mention& entity) {
        return entity.json.index() <= part && part < entity.json.end_index();
      });
  if (holder == earlier.entities.rend()) return std::nullopt;
  const EditedObject object(holder->json, document);
  if (object.reaches_others()) return std::nullopt;

  SourceNotes fresh;
  fresh.entities = object.carried(earlier.entities);
  fresh.references = object.carried(earlier.references);
  const auto index = static_cast<std::size_t>(earlier.entities.rend() - holder - 1);
  const ExpansionBudget budget(document.text().size(), limits);
  std::optional<WorldModel> world;
  const Result<> outcome =
      guarded([&] { world = read_one_entity(*earlier.unfinished, document.root(), index, fresh); });
  if (accepted(outcome) && world) notes = std::move(fresh);
  return world;
}

}  // namespace diorama::formats
