#include "formats/source_notes.hpp"

#include <algorithm>

#include "fail.hpp"

namespace diorama::formats {

bool SourceNotes::note(const Error& error) {
  // That is no fault of the source's.
  if (error.code() == ErrorCode::out_of_memory) throw error;
  if (subject_.entity) {
    doubts_.insert(std::ranges::upper_bound(doubts_, subject_.entity, {}, &Subject::entity),
                   subject_);
  }
  if (is_excused(error)) return false;
  const std::string_view place = split_message(error).place;
  if (places_.emplace(place.empty() ? error.message() : place).second) {
    problems.push_back({error, subject_.entity});
  }
  return true;
}

void SourceNotes::excuse(std::string_view name) {
  if (!name.empty()) excused_.push_back(fmt::format("\"{}\"", name));
}

bool SourceNotes::is_excused(const Error& error) const {
  if (error.code() != ErrorCode::unknown_trait && error.code() != ErrorCode::not_found)
    return false;
  const std::string_view message = error.message();
  const std::string_view complaint = message.substr(0, message.find("; did you mean"));
  const auto says = [&](std::string_view words) {
    return complaint.find(words) != std::string_view::npos;
  };
  const bool of_definition = error.code() == ErrorCode::unknown_trait || says("prototype \"");
  return (lacks_pack_ && of_definition && complaint == message) ||
         std::ranges::any_of(excused_, says);
}

bool SourceNotes::in_doubt(Entity entity, Trait trait) const {
  for (auto doubt = std::ranges::lower_bound(doubts_, entity, {}, &Subject::entity);
       doubt != doubts_.end() && doubt->entity == entity; ++doubt) {
    if (!doubt->trait || doubt->trait == trait) return true;
  }
  return false;
}

Located split_message(const Error& error) {
  const std::string_view message = error.message();
  const std::string numbers =
      fmt::format("{}:{}: ", error.position().line, error.position().column);
  const std::size_t at = message.find(numbers);
  if (error.position().line == 0 || at == std::string_view::npos) return {{}, {}, message};
  const std::size_t end = at + numbers.size();
  return {message.substr(0, at > 0 ? at - 1 : 0), message.substr(0, end), message.substr(end)};
}

void allow_only(Json object, std::span<const std::string_view> keys, SourceNotes* notes) {
  for (const JsonMember member : object.members()) {
    tolerate(notes, [&] { require_known(member, keys); });
  }
}

}  // namespace diorama::formats
