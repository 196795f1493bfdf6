#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "core/expansion_budget.hpp"
#include "diorama/persist.hpp"
#include "json/document.hpp"

// Reading a source for a tool. Given notes, the reader writes each problem in them, skips the least
// that it can, and carries on. Without them, it throws the first.

namespace diorama::formats {

/// Good while the document lives.
class SourceNotes {
 public:
  struct Problem {
    Error error;
    Entity entity;
  };
  /// A place in the source, and the entity that it stands for: none, for a dangling reference.
  struct Mention {
    Json json;
    Entity entity;
  };

  /// The world as the source states it, before any pack has finished it.
  struct Unfinished {
    WorldModel world;
    /// The entities whose IDs are written, sorted.
    std::vector<Entity> with_stated_id;
  };

  std::vector<Problem> problems;
  /// These two are in document order, which for entities is that of their handles too.
  std::vector<Mention> entities;
  std::vector<Mention> references;
  /// What `reread_source` starts from. Absent if an entity read alone might come out otherwise.
  std::optional<Unfinished> unfinished;

  /// Says what the next problems are about: a trait of an entity, the whole of it, or no entity.
  void about(Entity entity, Trait trait = {}) noexcept { subject_ = {entity, trait}; }
  /// Keeps one problem for each place, and none that only follows from a skipped definition, for
  /// which it answers false.
  bool note(const Error& error);
  /// A definition was skipped, so the lack of this name is no news.
  void excuse(std::string_view name);
  /// A pack is missing, which may be the one to define any trait or prototype.
  void excuse_definitions() noexcept { lacks_pack_ = true; }

  /// Whether the world may lack some of what the source says of that trait. With no trait, whether
  /// the entity may lack whole traits.
  [[nodiscard]] bool in_doubt(Entity entity, Trait trait = {}) const;

 private:
  struct Subject {
    Entity entity;
    Trait trait;
  };
  [[nodiscard]] bool is_excused(const Error& error) const;

  Subject subject_;
  /// Sorted by entity.
  std::vector<Subject> doubts_;
  std::vector<std::string> excused_;
  std::unordered_set<std::string> places_;
  bool lacks_pack_ = false;
};

/// Runs `body`, and says whether it succeeded. Its `Error` goes to `notes`, if there are any.
template <class Body>
bool tolerate(SourceNotes* notes, Body&& body) {
  try {
    body();
    return true;
  } catch (const Error& error) {
    if (notes == nullptr || error.code() == ErrorCode::out_of_memory ||
        ExpansionBudget::is_spent()) {
      throw;
    }
    notes->note(error);
    return false;
  }
}

/// An error's message in its parts.
struct Located {
  std::string_view file;
  /// `file:line:column: `, or nothing.
  std::string_view place;
  std::string_view problem;
};
[[nodiscard]] Located split_message(const Error& error);

/// As `Json::allow_only`, for each member in turn.
void allow_only(Json object, std::span<const std::string_view> keys, SourceNotes* notes);

/// `registry` with the definitions in `object`, but for those that are at fault.
[[nodiscard]] Registry::Ptr with_definitions(const Registry::Ptr& registry, Json object,
                                             SourceNotes* notes);

/// As much of the world as can be read. It still throws if that is nothing, as for a newer format.
[[nodiscard]] WorldModel read_source(const JsonDocument& document, const ReadOptions& options,
                                     SourceNotes* notes);
/// What `read_source` would give, for a document that was made from the one that `earlier` is
/// about. It reads one entity into a fork, so handles stay the same. If the change may reach
/// further than that entity, or is at fault, it gives nothing and leaves `notes` alone.
[[nodiscard]] std::optional<WorldModel> reread_source(const JsonDocument& document,
                                                      const SourceNotes& earlier,
                                                      const Limits& limits, SourceNotes& notes);

}  // namespace diorama::formats
